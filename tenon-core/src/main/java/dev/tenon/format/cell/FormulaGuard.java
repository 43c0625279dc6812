package dev.tenon.format.cell;

import dev.tenon.value.spelling.Utf8Bytes;

/** Finds text that a spreadsheet would run, which a CSV file holds behind an apostrophe. */
public final class FormulaGuard {
  private FormulaGuard() {}

  public static boolean mayStart(byte first) {
    return first == '=' || first == '+' || first == '-' || first == '@' || first == '\'';
  }

  /**
   * Whether the text is written behind an apostrophe. A formula that already has some gets one
   * more, so that dropping one on reading gives every text back.
   */
  public static boolean needsGuard(byte[] bytes, int start, int end) {
    int first = start;
    while (first < end && bytes[first] == '\'') {
      first++;
    }
    if (first == end || !mayStart(bytes[first])) {
      return false;
    } else if (bytes[first] == '=') {
      return true;
    }
    boolean letter = false;
    boolean call = false;
    String text = Utf8Bytes.text(bytes, first, end);
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      letter |= Character.isLetter(character);
      call |= character == '(' || character == '!' || character == '|';
    }
    return letter && call;
  }

  public static boolean isGuarded(byte[] bytes, int start, int end) {
    return start < end && bytes[start] == '\'' && needsGuard(bytes, start + 1, end);
  }
}
