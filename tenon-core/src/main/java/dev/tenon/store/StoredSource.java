package dev.tenon.store;

import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.RowOrigin;
import dev.tenon.plan.Source;
import dev.tenon.plan.StoredPart;
import dev.tenon.value.Column;
import java.util.List;
import java.util.Optional;

/** A stored table as a source. Its segments are looked up only if its rows are read. */
record StoredSource(Store store, StoredTable table, String name) implements Source {
  static final String FOLDER = "segments";

  @Override
  public List<Column> columns() {
    return table.columns();
  }

  @Override
  public long rows() {
    return table.rows();
  }

  @Override
  public List<StoredPart> stored() {
    return Segment.chainOf(store, table).stream().map(segment -> segment.toRead(name)).toList();
  }

  @Override
  public List<RowOrigin> stretches() {
    return Segment.chainOf(store, table).stream()
        .flatMap(segment -> segment.origins().stream())
        .toList();
  }

  @Override
  public String place(long row, int column) {
    long rest = row;
    for (RowOrigin origin : stretches()) {
      if (rest < origin.rows()) {
        return origin.place(rest);
      }
      rest -= origin.rows();
    }
    return new RowOrigin(name, rows(), false).place(row);
  }

  @Override
  public Optional<String> placeOf(String text, int column) {
    return Optional.empty();
  }

  @Override
  public List<CleanCsv> parts() {
    return List.of();
  }
}
