package dev.tenon.format.excel;

import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.RowReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives the text or date of a cell that is merged downwards to each of its rows. A number stays in
 * the first, so that it is summed once, and a row with nothing of its own stays empty.
 *
 * <pre>
 * | North | York | 100 |      North  York  100
 * |       | Hull |     |  ->  North  Hull
 * </pre>
 *
 * <p>Both formats list merges after the rows, so finding them takes a pass of its own. That is put
 * off until an empty cell is seen under text, which in a full table is never.
 */
final class MergedCells implements RowReader {

  /** The left column of merged cells, from 0, and their first and last rows, from 1. */
  record Merge(int column, long firstLine, long lastLine) {}

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Label(int field, long lastLine, byte[] text, int marks) {}

  private final RowReader rows;
  private final CellRange range;
  private final Supplier<List<Merge>> findMerges;
  private final List<Label> open = new ArrayList<>();
  private final RowBuffer above = new RowBuffer();
  private @Nullable PriorityQueue<Merge> ahead;

  /** The rows start at the top of the sheet, as a merge may start above the range. */
  MergedCells(RowReader rows, CellRange range, Supplier<List<Merge>> findMerges) {
    this.rows = rows;
    this.range = range;
    this.findMerges = findMerges;
  }

  @Override
  public @Nullable RowBuffer next() {
    for (RowBuffer row; (row = rows.next()) != null; ) {
      if (!row.isEmpty()) {
        fill(row);
      }
      if (row.line >= range.firstLine()) {
        return row;
      }
    }
    return null;
  }

  private void fill(RowBuffer row) {
    if (ahead == null) {
      if (!hasGapUnderLabel(row)) {
        remember(row);
        return;
      }
      ahead = new PriorityQueue<>(Comparator.comparingLong(Merge::firstLine));
      ahead.addAll(findMerges.get());
      openMerges(ahead, above);
    }
    open.removeIf(label -> label.lastLine < row.line);
    for (Label label : open) {
      if (!row.isFilled(label.field)) {
        row.put(label.field, label.text, 0, label.text.length, label.marks);
      }
    }
    openMerges(ahead, row);
  }

  private boolean hasGapUnderLabel(RowBuffer row) {
    for (int field = 0; field < above.count; field++) {
      if (!row.isFilled(field) && isLabel(above, field)) {
        return true;
      }
    }
    return false;
  }

  private void remember(RowBuffer row) {
    above.clear(row.line);
    above.makeRoom(row.count);
    above.count = row.count;
    if (above.bytes.length < row.size()) {
      above.bytes = new byte[row.bytes.length];
    }
    System.arraycopy(row.bytes, 0, above.bytes, 0, row.size());
    System.arraycopy(row.starts, 0, above.starts, 0, row.count);
    System.arraycopy(row.ends, 0, above.ends, 0, row.count);
    System.arraycopy(row.marks, 0, above.marks, 0, row.count);
  }

  private void openMerges(PriorityQueue<Merge> merges, RowBuffer row) {
    while (!merges.isEmpty() && merges.element().firstLine <= row.line) {
      Merge merge = merges.remove();
      int field = merge.column - range.firstField();
      if (merge.firstLine == row.line && field >= 0 && isLabel(row, field)) {
        // Merges overlap only in a damaged file.
        open.removeIf(label -> label.field == field);
        byte[] text = Arrays.copyOfRange(row.bytes, row.starts[field], row.ends[field]);
        open.add(new Label(field, merge.lastLine, text, row.marks[field]));
      }
    }
  }

  /** Whether the cell holds anything but a number. */
  private static boolean isLabel(RowBuffer row, int field) {
    if (!row.isFilled(field)) {
      return false;
    }
    int start = row.starts[field];
    boolean date =
        row.ends[field] - start >= 10 && row.bytes[start + 4] == '-' && row.bytes[start + 7] == '-';
    return date || (row.marks[field] & (CellFlags.STRING | CellFlags.DIGIT)) != CellFlags.DIGIT;
  }

  @Override
  public NoteCounts notes() {
    return rows.notes();
  }

  @Override
  public void close() {
    rows.close();
  }
}
