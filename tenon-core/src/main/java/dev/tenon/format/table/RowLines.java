package dev.tenon.format.table;

import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.grid.ScanTask;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;

/** Finds the line of a row by reading only its split of the grid again, and remembers it. */
final class RowLines {
  private static final int LEAST_READ = 1000;

  private final Grid grid;
  private final ScanJob job;
  private final Map<Integer, LineIndex> known = new HashMap<>();

  /**
   * The first rows of a split.
   *
   * @param jumps the line of each row that is not on the line after the last
   */
  private record LineIndex(long rows, NavigableMap<Long, Long> jumps) implements Serializable {}

  RowLines(Grid grid, ScanJob job) {
    this.grid = grid;
    this.job = job;
  }

  /** Empty if the file has been shortened since it was read. */
  synchronized OptionalLong of(long row) {
    int split = 0;
    long rest = row;
    while (split < grid.pieces() - 1 && rest >= grid.rowsIn(split)) {
      rest -= grid.rowsIn(split++);
    }
    LineIndex lines = known.get(split);
    if (lines == null || lines.rows() <= rest) {
      // Reading ahead keeps many questions about a workbook from each starting at its top.
      lines = job.call(reading(grid, split, 2 * rest + LEAST_READ));
      known.put(split, lines);
    }
    if (lines.rows() <= rest) {
      return OptionalLong.empty();
    }
    Map.Entry<Long, Long> jump = Objects.requireNonNull(lines.jumps().floorEntry(rest));
    return OptionalLong.of(jump.getValue() + rest - jump.getKey());
  }

  private static ScanTask<LineIndex> reading(Grid grid, int split, long most) {
    return (index, job) -> read(grid, split, most, job);
  }

  private static LineIndex read(Grid grid, int split, long most, ScanJob job) {
    NavigableMap<Long, Long> jumps = new TreeMap<>();
    long count = 0;
    long expected = -1;
    try (RowReader rows = grid.rows(split, job)) {
      for (RowBuffer row; count < most && (row = rows.next()) != null; count++) {
        if (row.line != expected) {
          jumps.put(count, row.line);
        }
        expected = row.line + 1;
      }
    }
    return new LineIndex(count, jumps);
  }
}
