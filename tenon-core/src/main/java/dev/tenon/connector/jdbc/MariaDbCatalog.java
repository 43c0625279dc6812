package dev.tenon.connector.jdbc;

import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What MariaDB and MySQL say about their tables beyond JDBC's metadata. */
final class MariaDbCatalog extends DatabaseCatalog {
  /** The server keeps a view's query with each table spelled as {@code `schema`.`table`}. */
  private static final Pattern TABLE =
      Pattern.compile("`((?:[^`]|``)++)`(?:\\.`((?:[^`]|``)++)`)?|'(?:[^'\\\\]|\\\\.)*+'");

  MariaDbCatalog(DatabaseSession session) {
    super(session);
  }

  @Override
  boolean isTransactional(TableName table) throws SQLException {
    return session
        .texts(
            "SELECT engine FROM information_schema.tables JOIN information_schema.engines USING (engine)"
                + " WHERE table_schema = ? AND table_name = ? AND transactions <> 'YES'",
            String.valueOf(table.schema()),
            table.name())
        .isEmpty();
  }

  @Override
  TableDependencies dependencies(TableName target) throws SQLException {
    TableDependencies dependencies = new TableDependencies();
    session.forEach(
        BoundSql.of(
            "SELECT table_schema, table_name, view_definition FROM information_schema.views WHERE table_schema NOT IN ('sys', 'mysql')"),
        row -> {
          TableName view = new TableName(row.getString(1), row.getString(2));
          String query = Objects.requireNonNullElse(row.getString(3), "");
          if (query.isEmpty()) {
            // It is hidden from a user without SHOW VIEW.
            dependencies.add(view, target);
          }
          for (Matcher name = TABLE.matcher(query); name.find(); ) {
            if (name.group(2) != null) {
              dependencies.add(
                  view,
                  new TableName(
                      name.group(1).replace("``", "`"), name.group(2).replace("``", "`")));
            }
          }
        });
    return dependencies;
  }
}
