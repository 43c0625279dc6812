package dev.tenon.format.table;

import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.ScanJob;
import java.util.List;
import java.util.OptionalLong;

/** Where the user finds the cells of a table that was read from files. */
public record CellOrigins(List<TablePart> parts, List<RowLines> lines, PartAlignment alignment) {

  public CellOrigins(List<TablePart> parts, PartAlignment alignment, ScanJob job) {
    this(parts, parts.stream().map(part -> new RowLines(part.grid(), job)).toList(), alignment);
  }

  /** Rows count from 0, through all parts. */
  public String place(long row, int column) {
    long rest = row;
    for (int part = 0; part < parts.size(); part++) {
      if (rest < parts.get(part).rows()) {
        return place(part, rest, column);
      }
      rest -= parts.get(part).rows();
    }
    throw new IndexOutOfBoundsException(row);
  }

  String place(int part, long row, int column) {
    Grid grid = parts.get(part).grid();
    int field = alignment.field(part, column);
    OptionalLong line = lines.get(part).of(row);
    return line.isEmpty()
        ? grid.name()
        : grid.place(line.getAsLong(), field >= 0 ? field : parts.get(part).fields().get(0));
  }

  /** As {@link dev.tenon.plan.Source#skippedLines}. */
  public List<List<String>> skippedLines(ScanJob job) {
    return parts.stream()
        .flatMap(
            part ->
                part.grid().skipped(job).stream()
                    .map(
                        line ->
                            List.of(
                                part.label(),
                                Long.toString(line.line()),
                                line.role().label(),
                                line.text())))
        .toList();
  }
}
