package dev.tenon.format.layout;

import dev.tenon.format.cell.CellClassifier;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.value.spelling.CellShape;
import dev.tenon.value.spelling.Utf8Bytes;
import java.util.Set;
import java.util.regex.Pattern;

/** What a cell holds, as far as that tells a row of data from any other line. */
enum CellKind {
  BLANK,
  /** {@code NA}, a dash or the like, which any column may hold. */
  PLACEHOLDER,
  TEXT,
  NUMBER,
  /** A date, a period or a time of day. */
  DATE;

  /** Signs that name a column's unit, and so do not stand for a missing value. */
  private static final Set<String> UNIT_SIGNS =
      Set.of(
          "%",
          "(%)",
          "[%]",
          "\u2030",
          "$",
          "($)",
          "\u00a3",
          "(\u00a3)",
          "\u20ac",
          "(\u20ac)",
          "\u00a5",
          "\u00b0");

  /** The kind of one cell of a row. */
  static CellKind of(RowBuffer row, int field, CellClassifier classifier) {
    if (!row.isFilled(field)) {
      return BLANK;
    }
    int start = Utf8Bytes.trimStart(row.bytes, row.starts[field], row.ends[field]);
    int end = Utf8Bytes.trimEnd(row.bytes, start, row.ends[field]);
    CellShape shape = classifier.read(row.bytes, start, end, row.marks[field]);
    if (classifier.rules().isBlankWord(row.bytes, start, end)) {
      return PLACEHOLDER;
    } else if (shape.isDate() || shape.isNumber()) {
      return shape.isDate() ? DATE : NUMBER;
    } else if (shape == CellShape.MISSING || shape == CellShape.PLACEHOLDER || isSign(row, field)) {
      return PLACEHOLDER;
    }
    boolean bounded =
        end - start > 1
            && (row.bytes[start] == '<' || row.bytes[start] == '>')
            && Character.isDigit(row.bytes[start + 1]);
    if (bounded && (row.marks[field] & CellFlags.LETTER) == 0) {
      return NUMBER;
    }
    boolean digits = (row.marks[field] & CellFlags.DIGIT) != 0;
    return digits
            && (isClockOrDate(row.bytes, start, end)
                || (end - start <= 14 && isPeriod(row.bytes, start, end)))
        ? DATE
        : TEXT;
  }

  /** Such as {@code ..}, an ellipsis or a spreadsheet's {@code #DIV/0!}. */
  private static boolean isSign(RowBuffer row, int field) {
    int length = row.ends[field] - row.starts[field];
    if ((row.marks[field] & (CellFlags.LETTER | CellFlags.DIGIT)) != 0) {
      return length <= 8
          && row.bytes[row.starts[field]] == '#'
          && "!?".indexOf(row.bytes[row.ends[field] - 1]) >= 0;
    }
    return length <= 8
        && row.text(field).codePoints().noneMatch(Character::isLetterOrDigit)
        && !UNIT_SIGNS.contains(row.trimmedText(field));
  }

  /**
   * Digits and the signs of a time, in a spelling that has no type: {@code 18:53}, {@code
   * 31/02/2024}.
   */
  private static boolean isClockOrDate(byte[] bytes, int start, int end) {
    int slashes = 0;
    int colons = 0;
    for (int at = start; at < end; at++) {
      slashes += bytes[at] == '/' ? 1 : 0;
      colons += bytes[at] == ':' ? 1 : 0;
      if ((bytes[at] < '0' || bytes[at] > '9') && (at == start || "/:.- ".indexOf(bytes[at]) < 0)) {
        return false;
      }
    }
    return bytes[end - 1] != ':' && (slashes == 2 || colons > 0);
  }

  /** Such as {@code 2024-01}, {@code 2024 Q1}, {@code 2023/24} or {@code Mar-2024}. */
  private static boolean isPeriod(byte[] bytes, int start, int end) {
    boolean yearAtAnEnd =
        end - start >= 6
            && (bytes[start] == '1'
                || bytes[start] == '2'
                || bytes[end - 4] == '1'
                || bytes[end - 4] == '2'
                || bytes[end - 3] == '-');
    return yearAtAnEnd && Periods.PATTERN.matcher(Utf8Bytes.text(bytes, start, end)).matches();
  }

  /** Compiled only on need. */
  private static final class Periods {
    private static final String PART =
        "(q[1-4]|t[1-4]|[hs][12]|[mw]\\d\\d?|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}";
    static final Pattern PATTERN =
        Pattern.compile(
            "(?i)(19|20)\\d\\d([-/.](\\d\\d|(19|20)\\d\\d)|[-/ ]?"
                + PART
                + ")|("
                + PART
                + "|\\d\\d)[-/ ](19|20)\\d\\d|"
                + PART
                + "-\\d\\d");
  }

  boolean isValue() {
    return this == NUMBER || this == DATE;
  }
}
