package dev.tenon.spark.plan;

import dev.tenon.expr.Field;
import dev.tenon.plan.Assignment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Builds one statement as a chain of {@code WITH} queries, called parts. Only the parts that the
 * final query needs are written.
 */
final class StatementBuilder {
  static final String LINE = "\n  ";
  private static final int SHORT_LIST = 90;

  private final FieldNames fieldNames;
  private final Checkpoints checkpoints;
  private final Map<String, String> parts = new LinkedHashMap<>();

  StatementBuilder(FieldNames fieldNames, Checkpoints checkpoints) {
    this.fieldNames = fieldNames;
    this.checkpoints = checkpoints;
  }

  FieldNames fieldNames() {
    return fieldNames;
  }

  boolean isSmall() {
    return checkpoints.isSmall();
  }

  SparkRelation part(String kind, List<Field> fields, String query) {
    String name = fieldNames.fresh(kind);
    parts.put(name, query);
    return new SparkRelation(name, fields);
  }

  /** A part of these fields, each its own value unless the map has SQL for it. */
  SparkRelation select(String kind, List<Field> fields, Map<Field, String> values, String from) {
    return part(kind, fields, select(fields, values) + LINE + "FROM " + from);
  }

  String select(List<Field> fields, Map<Field, String> values) {
    return selectList(
        fields.stream()
            .map(
                field ->
                    aliased(values.getOrDefault(field, fieldNames.of(field)), fieldNames.of(field)))
            .toList());
  }

  /** The input's fields, and new ones. */
  SparkRelation with(String kind, SparkRelation input, Map<Field, String> added) {
    return added.isEmpty()
        ? input
        : select(
            kind,
            Stream.concat(input.fields().stream(), added.keySet().stream()).toList(),
            added,
            input.name());
  }

  Map<Field, String> sql(List<Assignment> assignments) {
    Map<Field, String> values = new LinkedHashMap<>();
    assignments.forEach(each -> values.put(each.field(), fieldNames.sql(each.value())));
    return values;
  }

  /** A small table in one partition, which no join, grouping or sort needs to shuffle. */
  SparkRelation gathered(SparkRelation rows) {
    return isSmall()
        ? part("gathered", rows.fields(), "SELECT /*+ COALESCE(1) */ * FROM " + rows.name())
        : rows;
  }

  SparkRelation materialized(String label, SparkRelation rows) {
    return new SparkRelation(checkpoints.materialize(label, rowsOf(rows)), rows.fields());
  }

  /** A whole statement that gives the rows. */
  String rowsOf(SparkRelation rows) {
    String own = parts.get(rows.name());
    return own == null || own.startsWith("WITH")
        ? ending("SELECT * FROM " + rows.name())
        : ending(own);
  }

  /** A whole statement, with the parts that the query rests on. */
  String ending(String query) {
    List<String> names = new ArrayList<>(parts.keySet());
    Deque<String> needed = new ArrayDeque<>(List.of(query));
    Deque<String> written = new ArrayDeque<>();
    for (int index = names.size() - 1; index >= 0; index--) {
      String name = names.get(index);
      if (needed.stream().anyMatch(user -> user.contains(name))) {
        needed.addFirst(Objects.requireNonNull(parts.get(name)));
        written.addFirst(name + " AS (" + LINE + parts.get(name) + ")");
      }
    }
    return written.isEmpty() ? query : "WITH " + String.join(",\n", written) + "\n" + query;
  }

  static String selectList(List<String> items) {
    String oneLine = items.isEmpty() ? "1 AS _present" : String.join(", ", items);
    return oneLine.length() <= SHORT_LIST
        ? "SELECT " + oneLine
        : "SELECT" + LINE + "  " + String.join("," + LINE + "  ", items);
  }

  static String aliased(String value, String name) {
    return value.equals(name) ? value : value + " AS " + name;
  }
}
