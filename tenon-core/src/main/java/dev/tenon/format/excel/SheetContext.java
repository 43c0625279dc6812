package dev.tenon.format.excel;

import dev.tenon.format.grid.CellRange;
import java.util.List;

/**
 * What it takes to make sense of one sheet's cells.
 *
 * @param name {@code b.xlsx:Sales}
 * @param formats by style
 */
record SheetContext(
    String name,
    CellRange range,
    SharedStrings strings,
    List<NumberFormat> formats,
    boolean from1904) {

  NumberFormat format(int style) {
    return style >= 0 && style < formats.size() ? formats.get(style) : NumberFormat.GENERAL;
  }

  boolean includes(long line, int column) {
    return line >= range.firstLine() && column >= range.firstField() && column < range.fieldLimit();
  }

  String place(long line, int column) {
    return name + "!" + CellRange.letters(column) + line;
  }
}
