package dev.tenon.format.layout;

import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.LineRole;
import dev.tenon.format.grid.SkippedLine;
import dev.tenon.option.LayoutOptions;
import java.util.ArrayList;
import java.util.List;

/** The first lines of a file or a sheet, in which the header is looked for. */
public final class HeadSample {
  private static final int ENOUGH_ROWS = 100;
  private static final int MOST_LINES = 2000;
  private static final int ENOUGH_BYTES = 1 << 20;

  private final List<RowBuffer> rows = new ArrayList<>();
  private final List<SkippedLine> skipped = new ArrayList<>();
  private final LayoutOptions options;
  private final List<Long> header;
  private final long firstLine;
  private final String separator;
  private int tableLike;
  private int previousCells;
  private long bytes;

  /** The separator is what stands between the cells of a line that is listed. */
  public HeadSample(LayoutOptions options, String separator) {
    this.options = options;
    this.separator = separator;
    header = options.headerLines();
    firstLine = options.firstLine();
  }

  /** Takes in a row that is not empty. One that the options leave out is only listed. */
  public void add(RowBuffer row) {
    Integer firstRow = options.firstRow();
    if (row.line < firstLine) {
      skipped.add(SkippedLine.of(row, LinesAbove.roleOf(row), separator));
    } else if (!header.isEmpty()
        && !header.contains(row.line)
        && row.line < Math.max(header.get(header.size() - 1), firstRow == null ? 0 : firstRow)) {
      skipped.add(SkippedLine.of(row, LineRole.UNDER_HEADER, separator));
    } else {
      RowBuffer copy = row.copy();
      rows.add(copy);
      bytes += copy.size();
      // A long preamble must not use the sample up, so a count starts again at each wider line.
      int cells = row.filledCells();
      boolean comment = row.starts[0] < row.ends[0] && row.bytes[row.starts[0]] == '#';
      tableLike =
          cells > previousCells
              ? 1
              : tableLike + (comment || (firstRow != null && row.line < firstRow) ? 0 : 1);
      previousCells = Math.max(previousCells, comment ? 0 : cells);
    }
  }

  public boolean isFull() {
    int enough = previousCells <= 2 ? 3 * ENOUGH_ROWS : ENOUGH_ROWS;
    return tableLike >= enough
        || rows.size() >= MOST_LINES
        || (rows.size() >= 3 && bytes >= ENOUGH_BYTES);
  }

  /** The rows that were taken in. They stay as they are. */
  public List<RowBuffer> rows() {
    return rows;
  }

  List<SkippedLine> skipped() {
    return skipped;
  }

  String separator() {
    return separator;
  }
}
