package dev.tenon.store;

import dev.tenon.plan.RowOrigin;
import dev.tenon.plan.StoredPart;
import dev.tenon.problem.Problem;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One link of a {@link StoredTable}'s chain.
 *
 * @param part its file, and how many of the file's rows the table has
 */
record Segment(long id, @Nullable Long previous, StoredPart part, String originsJson) {
  private static final String CHAIN =
      """
      WITH RECURSIVE chain AS (
        SELECT * FROM segments WHERE id = ?
        UNION ALL SELECT segments.* FROM segments JOIN chain ON segments.id = chain.previous)
      SELECT *, sum(row_count) OVER (ORDER BY id) - row_count AS rows_before FROM chain ORDER BY id""";

  /** The table's segments, in the order of its rows. */
  static List<Segment> chainOf(Store store, StoredTable table) {
    return store
        .catalog()
        .query(
            CHAIN,
            row -> {
              long inFile = row.getLong("row_count");
              long rows = Math.min(inFile, table.rows() - row.getLong("rows_before"));
              return new Segment(
                  row.getLong("id"),
                  StoreCatalog.numberOrNull(row, "previous"),
                  new StoredPart(
                      store.folder().resolve(StoredSource.FOLDER).resolve(row.getString("file")),
                      row.getInt("width"),
                      rows,
                      rows < inFile),
                  row.getString("origins"));
            },
            table.lastSegment());
  }

  /** Its part, which must be on disk. The name is what messages call the table. */
  StoredPart toRead(String name) {
    if (!Files.exists(part.path())) {
      throw Problem.of("the store has lost " + part.path() + ", which holds rows of " + name)
          .exception("restore the file from a backup");
    }
    return part;
  }

  List<RowOrigin> origins() {
    return CatalogJson.origins(originsJson);
  }
}
