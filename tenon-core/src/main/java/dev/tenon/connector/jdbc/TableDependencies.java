package dev.tenon.connector.jdbc;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Which tables and views show the rows of which others, as a view or a partitioned table does. */
final class TableDependencies {
  private final Map<TableName, Set<TableName>> sources = new HashMap<>();
  private final Map<TableName, Set<TableName>> readers = new HashMap<>();

  void add(TableName reader, TableName source) {
    sources.computeIfAbsent(reader, key -> new HashSet<>()).add(source);
    readers.computeIfAbsent(source, key -> new HashSet<>()).add(reader);
  }

  /** The table, and all those whose rows it shows. */
  Set<TableName> beneath(TableName table) {
    return reach(Set.of(table), sources);
  }

  /** Every table and view whose rows may change when this one is written, itself included. */
  Set<TableName> affectedBy(TableName table) {
    return reach(beneath(table), readers);
  }

  private static Set<TableName> reach(Set<TableName> start, Map<TableName, Set<TableName>> links) {
    Set<TableName> reached = new HashSet<>(start);
    Deque<TableName> waiting = new ArrayDeque<>(start);
    while (!waiting.isEmpty()) {
      links.getOrDefault(waiting.remove(), Set.of()).stream()
          .filter(reached::add)
          .forEach(waiting::add);
    }
    return reached;
  }
}
