package dev.tenon.step.io;

import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Source;
import dev.tenon.plan.StoredPart;
import dev.tenon.value.Column;
import dev.tenon.value.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The rows that earlier runs read, and then this run's, for finding where a cell came from. */
record ConcatenatedSource(Source earlier, Source fresh, List<Column> columns) implements Source {

  @Override
  public List<StoredPart> stored() {
    return earlier.stored();
  }

  @Override
  public List<CleanCsv> parts() {
    return fresh.parts();
  }

  @Override
  public long rows() {
    return earlier.rows() + fresh.rows();
  }

  @Override
  public List<Path> files() {
    return fresh.files();
  }

  @Override
  public List<String> notes() {
    return fresh.notes();
  }

  @Override
  public String place(long row, int column) {
    return row < earlier.rows()
        ? earlier.place(row, 0)
        : fresh.place(row - earlier.rows(), Math.max(0, own(column)));
  }

  @Override
  public Optional<String> placeOf(String text, int column) {
    return own(column) < 0 ? Optional.empty() : fresh.placeOf(text, own(column));
  }

  private int own(int column) {
    Names names = new Names(fresh.columns().stream().map(Column::name).toList());
    return names.lineUp(List.of(columns.get(column).name()))[0];
  }
}
