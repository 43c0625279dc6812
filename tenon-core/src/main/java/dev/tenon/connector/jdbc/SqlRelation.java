package dev.tenon.connector.jdbc;

import dev.tenon.connector.jdbc.SqlType.Family;
import dev.tenon.problem.Problem;
import dev.tenon.value.Names;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows to select from: a table, or a user's query.
 *
 * @param preamble what must stand before {@code SELECT}
 * @param references how SQL names each column
 * @param key the columns of the primary key, by index
 * @param order leaves only identical rows tied
 */
record SqlRelation(
    SqlDialect dialect,
    BoundSql preamble,
    String from,
    List<SqlColumn> columns,
    List<String> references,
    List<Integer> key,
    List<String> order) {

  /**
   * In the order of its primary key; without one, as its rows were added or else by all columns.
   */
  static SqlRelation of(DatabaseSession session, TableName table) throws SQLException {
    DatabaseCatalog catalog = session.catalog();
    List<SqlColumn> columns = catalog.columns(table);
    List<String> names = SqlColumn.names(columns);
    List<String> references = new ArrayList<>();
    for (String name : names) {
      // Unqualified, a sort key could mean the selected value instead of the column.
      references.add("t." + session.quoted(name));
    }
    List<String> primaryKey = catalog.primaryKey(table);
    // An invisible column orders the rows, but is not among their cells.
    List<Integer> key =
        names.containsAll(primaryKey)
            ? primaryKey.stream().map(names::indexOf).toList()
            : List.of();
    List<String> order = new ArrayList<>();
    for (String name : primaryKey) {
      order.add("t." + session.quoted(name));
    }
    if (order.isEmpty()) {
      order =
          catalog
              .rowNumber(table)
              .map(List::of)
              .orElseGet(() -> byAll(session, columns, references));
    }
    return new SqlRelation(
        session.dialect(),
        BoundSql.NONE,
        table.sql(session) + " t",
        columns,
        references,
        key,
        order);
  }

  /** Sorted by all columns, unless it is to keep an order of its own. */
  static SqlRelation of(DatabaseSession session, UserQuery query) throws SQLException {
    List<SqlColumn> columns = session.describe(query.sql());
    if (columns.isEmpty()) {
      throw Problem.of("query: gives no columns").exception("a read takes one SELECT");
    }
    List<String> aliases =
        IntStream.range(0, columns.size()).mapToObj(index -> "c" + index).toList();
    List<String> references = aliases.stream().map(alias -> "tenon_query." + alias).toList();
    BoundSql preamble = query.named("tenon_query (" + String.join(", ", aliases) + ")");
    return new SqlRelation(
        session.dialect(),
        preamble,
        "tenon_query",
        columns,
        references,
        List.of(),
        byAll(session, columns, references));
  }

  private static List<String> byAll(
      DatabaseSession session, List<SqlColumn> columns, List<String> references) {
    List<String> keys = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      keys.addAll(session.dialect().sortKeys(references.get(index), columns.get(index).type()));
    }
    return keys;
  }

  SqlRelation sortedFirstBy(int column) {
    List<String> keys =
        Stream.concat(Stream.of(references.get(column)), order.stream()).distinct().toList();
    return new SqlRelation(dialect, preamble, from, columns, references, key, keys);
  }

  /** The same, but with these columns, which are declared as booleans, read as they are. */
  SqlRelation withNumbers(Set<Integer> notBoolean) {
    List<SqlColumn> retyped = new ArrayList<>(columns);
    notBoolean.forEach(
        index ->
            retyped.set(index, new SqlColumn(names().get(index), type(index).as(Family.INTEGER))));
    return new SqlRelation(dialect, preamble, from, retyped, references, key, order);
  }

  List<String> names() {
    return SqlColumn.names(columns);
  }

  /** The column that a user's name for it means, or -1. */
  int indexOf(String name) {
    List<Integer> found = new Names(names()).find(name);
    return found.size() == 1 ? found.get(0) : -1;
  }

  SqlType type(int column) {
    return columns.get(column).type();
  }

  String selected(int column) {
    return dialect.selected(references.get(column), type(column));
  }

  /** The rows that meet the condition, if there is one, in order. */
  BoundSql rows(BoundSql condition) {
    return unsorted(condition).plus(" ORDER BY " + String.join(", ", order));
  }

  BoundSql unsorted(BoundSql condition) {
    String values =
        IntStream.range(0, columns.size())
            .mapToObj(this::selected)
            .collect(Collectors.joining(", "));
    return select(values, condition);
  }

  BoundSql select(String values, BoundSql condition) {
    BoundSql all = preamble.plus("SELECT " + values + " FROM " + from);
    return condition.text().isEmpty() ? all : all.plus(" WHERE ").plus(condition);
  }
}
