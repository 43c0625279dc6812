package dev.tenon.connector.jdbc;

import java.util.List;

/** A column of a table or of a query's result. */
record SqlColumn(String name, SqlType type) {

  static List<String> names(List<SqlColumn> columns) {
    return columns.stream().map(SqlColumn::name).toList();
  }
}
