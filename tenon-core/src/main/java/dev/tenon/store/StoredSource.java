package dev.tenon.store;

import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.RowOrigin;
import dev.tenon.plan.Source;
import dev.tenon.plan.StoredPart;
import dev.tenon.problem.Problem;
import dev.tenon.value.Column;
import java.nio.file.Files;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** A stored table as a source. Its segments are looked up only if its rows are read. */
record StoredSource(Store store, StoredTable table, String name) implements Source {
  static final String FOLDER = "segments";
  private static final String CHAIN =
      """
      WITH RECURSIVE chain AS (
        SELECT * FROM segments WHERE id = ?
        UNION ALL SELECT segments.* FROM segments JOIN chain ON segments.id = chain.previous)
      SELECT * FROM chain ORDER BY id""";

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
    List<StoredPart> parts = store.catalog().query(CHAIN, this::part, table.lastSegment());
    for (StoredPart part : parts) {
      if (!Files.exists(part.path())) {
        throw Problem.of("the store has lost " + part.path() + ", which holds rows of " + name)
            .exception("restore the file from a backup");
      }
    }
    return parts;
  }

  private StoredPart part(ResultSet row) throws SQLException {
    return new StoredPart(
        store.folder().resolve(FOLDER).resolve(row.getString("file")),
        row.getInt("width"),
        row.getLong("row_count"));
  }

  @Override
  public List<RowOrigin> stretches() {
    return store
        .catalog()
        .query(CHAIN, row -> row.getString("origins"), table.lastSegment())
        .stream()
        .flatMap(json -> CatalogJson.origins(json).stream())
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
