package dev.tenon.store;

import dev.tenon.plan.Source;
import dev.tenon.value.Column;
import dev.tenon.value.Type;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table in the store: a chain of segments, each one Parquet file, known by the last of them.
 *
 * <p>A segment points to the one before it and never changes, so versions share their rows:
 *
 * <pre>
 * version 1  replace    A
 * version 2  append     A &lt;- B
 * version 3  replace    C
 * version 4  rollback   A &lt;- B      (the same last segment as version 2)
 * </pre>
 *
 * <p>A table has the first {@code rows} rows of its chain, which after a {@link Compaction} may end
 * within the last segment. {@link Pruning} deletes the segments that no version and no step's state
 * can reach.
 *
 * @param lastSegment null if it has no rows
 */
public record StoredTable(List<Column> columns, long rows, @Nullable Long lastSegment) {

  public static StoredTable empty(List<Column> columns) {
    return new StoredTable(columns, 0, null);
  }

  /** The same columns with no rows, and so fit for any type. */
  public StoredTable cleared() {
    return empty(columns.stream().map(column -> new Column(column.name(), Type.EMPTY)).toList());
  }

  static StoredTable of(ResultSet row) throws SQLException {
    return new StoredTable(
        CatalogJson.columns(row.getString("columns")),
        row.getLong("row_count"),
        StoreCatalog.numberOrNull(row, "last_segment"));
  }

  /** The name is what messages call it. */
  public Source open(Store store, String name) {
    return new StoredSource(store, this, name);
  }
}
