package dev.tenon.store;

import dev.tenon.plan.Source;
import dev.tenon.value.Column;
import dev.tenon.value.Type;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table in the store.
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
