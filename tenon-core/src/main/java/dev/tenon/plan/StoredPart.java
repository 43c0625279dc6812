package dev.tenon.plan;

import dev.tenon.expr.StorageType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A Parquet file of the store, whose text columns {@code c1}, {@code c2}... are a table's first.
 *
 * @param width how many it has; the table's other columns are blank in its rows
 * @param partial whether the file goes on after these rows; only a table's last part may
 */
public record StoredPart(Path path, int width, long rows, boolean partial) {

  /** The rows of a table, as a part holds them. */
  public static Select select(Table table) {
    List<Assignment> cells = new ArrayList<>();
    for (TableColumn column : table.columns()) {
      cells.add(Assignment.of(columnName(cells.size()), column.field().cast(StorageType.TEXT)));
    }
    return Select.labelled(table.plan(), cells, table.order());
  }

  public static String columnName(int index) {
    return "c" + (index + 1);
  }
}
