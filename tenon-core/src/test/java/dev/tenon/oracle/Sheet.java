package dev.tenon.oracle;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A table in memory. A blank is empty text, and no cell holds a comma or a quote. */
record Sheet(List<String> columns, List<Map<String, String>> rows) {

  Sheet with(List<Map<String, String>> others) {
    return new Sheet(columns, others);
  }

  Sheet where(Predicate<Map<String, String>> test) {
    return with(rows.stream().filter(test).toList());
  }

  List<String> columnsBut(List<String> others) {
    return columns.stream().filter(column -> !others.contains(column)).toList();
  }

  String csv() {
    StringBuilder text = new StringBuilder(String.join(",", columns)).append('\n');
    for (Map<String, String> row : rows) {
      text.append(String.join(",", cells(row, columns))).append('\n');
    }
    return text.toString();
  }

  static List<String> cells(Map<String, String> row, List<String> columns) {
    return columns.stream().map(column -> row.getOrDefault(column, "")).toList();
  }

  static List<String> column(List<Map<String, String>> rows, String column) {
    return rows.stream().map(row -> row.get(column)).toList();
  }

  static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
