package dev.tenon.format.excel;

import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.ReadLimits;

/** A rectangle of cells, with its last row and column. Rows count from 1, and columns from 0. */
record Area(int top, int left, int bottom, int right) {
  static final int ROWS = 1_048_576;
  static final Area ALL = new Area(1, 0, ROWS, ReadLimits.COLUMNS - 1);

  /** From {@code B2}, {@code B2:D9} or {@code B:D}. */
  static Area of(String reference) {
    String[] corners = reference.replace("$", "").split(":", -1);
    String last = corners[corners.length - 1];
    return new Area(
        row(corners[0], 1),
        CellRange.fieldOf(corners[0]),
        row(last, ROWS),
        CellRange.fieldOf(last));
  }

  private static int row(String corner, int otherwise) {
    String digits = corner.substring((int) corner.chars().filter(Character::isLetter).count());
    return digits.isEmpty() ? otherwise : Integer.parseInt(digits);
  }

  boolean overlaps(Area other) {
    return top <= other.bottom && other.top <= bottom && left <= other.right && other.left <= right;
  }

  String reference() {
    return CellRange.letters(left) + top + ":" + CellRange.letters(right) + bottom;
  }
}
