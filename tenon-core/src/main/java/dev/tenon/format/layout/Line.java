package dev.tenon.format.layout;

import dev.tenon.format.cell.CellClassifier;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.RowBuffer;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;

/** A line that is not empty, with the kind of each of its cells. */
final class Line implements Serializable {
  final RowBuffer row;

  /** How many cells are filled. */
  final int filled;

  /** The fields of the first and the last filled cell. */
  final int first;

  final int last;

  private final CellKind[] kinds;

  /** The row must stay as it is. */
  Line(RowBuffer row, CellClassifier classifier) {
    this.row = row;
    kinds = new CellKind[row.count];
    int count = 0;
    int leftmost = 0;
    int rightmost = 0;
    for (int field = 0; field < row.count; field++) {
      kinds[field] = CellKind.of(row, field, classifier);
      if (kinds[field] != CellKind.BLANK) {
        leftmost = count++ == 0 ? field : leftmost;
        rightmost = field;
      }
    }
    filled = count;
    first = leftmost;
    last = rightmost;
  }

  long number() {
    return row.line;
  }

  boolean afterGap() {
    return row.afterGap;
  }

  CellKind kind(int field) {
    return field < kinds.length ? kinds[field] : CellKind.BLANK;
  }

  boolean isFilled(int field) {
    return kind(field) != CellKind.BLANK;
  }

  boolean hasDigit(int field) {
    return (row.marks[field] & CellFlags.DIGIT) != 0;
  }

  String text(int field) {
    return row.trimmedText(field);
  }

  /** The first filled cell. */
  String label() {
    return text(first);
  }

  /** How many of the fields up to the last filled one pass a test. */
  int count(IntPredicate test) {
    int count = 0;
    for (int field = first; field <= last; field++) {
      count += test.test(field) ? 1 : 0;
    }
    return count;
  }

  /** Whether any cell is a number or a date other than a period, which a header may hold. */
  boolean hasAmounts() {
    return count(field -> kind(field).isValue() && !isYear(field) && kind(field) != CellKind.DATE)
        > 0;
  }

  /** Whether a cell is a year from 1900 to 2099, or starts with one as {@code 2024 est} does. */
  boolean isYear(int field) {
    if (kind(field) != CellKind.NUMBER || (row.marks[field] & CellFlags.COMMA) != 0) {
      return false;
    }
    String text = text(field);
    return text.length() >= 4
        && (text.startsWith("19") || text.startsWith("20"))
        && Character.isDigit(text.charAt(2))
        && Character.isDigit(text.charAt(3))
        && (text.length() == 4
            || text.substring(4).equals(".0")
            || (text.charAt(4) != '.' && !Character.isDigit(text.charAt(4))));
  }

  /** Whether it is a setting and its value, such as {@code Account:,1234}. */
  boolean isSetting() {
    return filled >= 2 && endsInColon(first) && !endsInColon(first + 1);
  }

  private boolean endsInColon(int field) {
    String text = text(field);
    return !text.isEmpty() && ":=\uff1a".indexOf(text.charAt(text.length() - 1)) >= 0;
  }

  /**
   * Whether it starts as a comment does. {@code #1001}, {@code #N/A} and a column called # do not.
   */
  boolean startsLikeComment() {
    if (first > 0 || kind(0) == CellKind.NUMBER) {
      return false;
    }
    String text = label();
    return text.startsWith("#")
        ? text.length() == 1 ? filled == 1 : kind(0) != CellKind.PLACEHOLDER || filled == 1
        : text.startsWith("// ") || (text.startsWith("% ") && filled == 1);
  }

  /** Whether no two filled cells are the same. */
  boolean isDistinct() {
    Set<String> seen = new HashSet<>();
    return count(field -> isFilled(field) && !seen.add(text(field))) == 0;
  }

  /**
   * Whether its numbers, of which there are three or more, count up by one: 1, 2, 3 or (1), (2),
   * (3).
   */
  boolean countsUp() {
    long previous = -1;
    int numbers = 0;
    for (int field = first; field <= last; field++) {
      if (kind(field) == CellKind.NUMBER) {
        String digits = text(field).replace("(", "").replace(")", "");
        if (digits.length() > 3
            || !digits.chars().allMatch(Character::isDigit)
            || (numbers++ > 0 && Long.parseLong(digits) != previous + 1)) {
          return false;
        }
        previous = Long.parseLong(digits);
      }
    }
    return numbers >= 3;
  }
}
