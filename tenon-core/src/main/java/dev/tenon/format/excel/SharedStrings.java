package dev.tenon.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ReadLimits;
import java.util.Arrays;

/** The texts that a workbook's cells refer to by number, packed as UTF-8. */
final class SharedStrings {
  private final String workbook;
  private final long limit = ReadLimits.sharedText();
  private byte[] bytes = new byte[1024];
  private int[] offsets = new int[64];
  private int[] marks = new int[64];
  private int count;

  SharedStrings(String workbook) {
    this.workbook = workbook;
  }

  void add(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    int start = offsets[count];
    long end = (long) start + encoded.length;
    if (end + 2L * Integer.BYTES * count > limit) {
      throw FileProblems.at(
          workbook,
          "the workbook's text takes more than " + (limit >> 20) + " MB, which is the limit",
          "save the sheet as CSV, which has no such limit");
    }
    if (end > bytes.length) {
      bytes = Arrays.copyOf(bytes, (int) Math.min(limit, 2 * end));
    }
    if (count + 1 == offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * offsets.length);
      marks = Arrays.copyOf(marks, offsets.length);
    }
    System.arraycopy(encoded, 0, bytes, start, encoded.length);
    marks[count] = CellFlags.of(encoded, 0, encoded.length) | CellFlags.STRING;
    offsets[++count] = (int) end;
  }

  /**
   * Copies a text into a cell.
   *
   * @throws NumberFormatException if no text has this number
   */
  void put(int index, RowBuffer row, int field) {
    if (index < 0 || index >= count) {
      throw new NumberFormatException("there is no shared text " + index);
    }
    if (offsets[index] < offsets[index + 1]) {
      row.put(field, bytes, offsets[index], offsets[index + 1], marks[index]);
    }
  }
}
