package dev.tenon.format.cell;

/**
 * Bits that say which sorts of character a cell holds, and how its file stored it. They are
 * gathered while a cell's end is sought, so that most cells need no second look.
 */
public final class CellFlags {
  public static final int DIGIT = 1;
  public static final int POINT = 1 << 1;
  public static final int MINUS = 1 << 2;
  static final int SPACE = 1 << 3;
  public static final int DOUBLE_SPACE = SPACE << 1;
  public static final int COMMA = 1 << 5;
  public static final int CAPITAL = 1 << 6;
  static final int SMALL_LETTER = 1 << 7;
  public static final int NON_ASCII = 1 << 8;
  public static final int CONTROL = 1 << 9;
  public static final int QUOTE = 1 << 10;
  public static final int APOSTROPHE = 1 << 11;
  static final int DOLLAR = 1 << 12;
  public static final int OTHER = 1 << 13;

  /** The cell stood in quotes. */
  public static final int QUOTED = 1 << 14;

  /** A typed format holds the cell as text. */
  public static final int STRING = 1 << 15;

  /** A typed format holds the cell as a number, boolean, date or timestamp. */
  public static final int TYPED = 1 << 16;

  public static final int CHARACTERS = QUOTED - 1;
  public static final int LETTER = CAPITAL | SMALL_LETTER;

  /** The characters that can be white space. */
  public static final int MAYBE_SPACE = SPACE | DOUBLE_SPACE | CONTROL | NON_ASCII;

  private static final int[] BY_BYTE = table();

  private CellFlags() {}

  /** A new table of each byte's mark. */
  public static int[] table() {
    int[] table = new int[256];
    for (int value = 0; value < table.length; value++) {
      table[value] = markOf(value);
    }
    return table;
  }

  public static int of(byte[] bytes, int start, int end) {
    int marks = 0;
    int twins = 0;
    int previous = 0;
    for (int at = start; at < end; at++) {
      int mark = BY_BYTE[bytes[at] & 0xff];
      marks |= mark;
      twins |= mark & previous;
      previous = mark;
    }
    return withTwins(marks, twins);
  }

  /**
   * Adds the mark of a double space.
   *
   * @param twins the marks that two neighbouring bytes shared
   */
  public static int withTwins(int marks, int twins) {
    return marks | ((twins & SPACE) << 1);
  }

  private static int markOf(int value) {
    if (value >= 0x80) {
      return NON_ASCII;
    } else if (value < ' ' || value == 0x7f) {
      return CONTROL;
    } else if (value >= '0' && value <= '9') {
      return DIGIT;
    } else if (value >= 'A' && value <= 'Z') {
      return CAPITAL;
    } else if (value >= 'a' && value <= 'z') {
      return SMALL_LETTER;
    }
    return switch (value) {
      case '.' -> POINT;
      case '-' -> MINUS;
      case ' ' -> SPACE;
      case ',' -> COMMA;
      case '"' -> QUOTE;
      case '\'' -> APOSTROPHE;
      case '$' -> DOLLAR;
      default -> OTHER;
    };
  }
}
