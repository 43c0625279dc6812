package dev.tenon.spark;

import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.StoredPart;
import dev.tenon.spark.plan.Checkpoints;
import dev.tenon.spark.scalar.SparkScalars;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How a printed script reads a source, with Spark's own reader. */
record ScriptSources(
    Checkpoints checkpoints, Consumer<String> statements, UnaryOperator<String> names) {

  static String spelledOut(List<List<String>> rows) {
    StringJoiner values = new StringJoiner(",\n    ", "(VALUES\n    ", ")");
    for (int position = 0; position < rows.size(); position++) {
      values.add(
          rows.get(position).stream()
              .map(ScriptSources::cell)
              .collect(Collectors.joining(", ", "(", ", " + position + "L)")));
    }
    return "(SELECT * FROM " + values + " AS t(" + columns(rows.get(0).size(), "") + ", position))";
  }

  /** Spark reads a file in splits, and in any order; so rows are numbered within each split. */
  String read(String label, List<CleanCsv> parts, Function<CleanCsv, String> address) {
    StringJoiner all = new StringJoiner("\n  UNION ALL\n  ");
    for (int index = 0; index < parts.size(); index++) {
      CleanCsv part = parts.get(index);
      StringJoiner cells = new StringJoiner(", ");
      for (int column = 0; column < part.fields().size(); column++) {
        cells.add(cellOf(part, part.fields().get(column)) + " AS " + StoredPart.columnName(column));
      }
      all.add(
          "SELECT %s,\n    %s AS file, input_file_block_start() AS split, monotonically_increasing_id() AS id\n  FROM %s"
              .formatted(cells, index, file(label, part, address.apply(part))));
    }
    return """
        (SELECT *, id + shift AS position FROM %1$s JOIN (
            SELECT file, split, sum(count(*)) OVER (ORDER BY file, split) - count(*) - min(id) AS shift
            FROM %1$s GROUP BY file, split) USING (file, split))"""
        .formatted(checkpoints.materialize(label + " rows", all.toString()));
  }

  private static String cellOf(CleanCsv part, int field) {
    return switch (field) {
      case CleanCsv.ABSENT -> cell("");
      case CleanCsv.LABEL -> cell(String.valueOf(part.label()));
      default -> "nullif(" + StoredPart.columnName(field) + ", '')";
    };
  }

  private String file(String label, CleanCsv part, String address) {
    String view = names.apply(label + " file");
    statements.accept(
        """
        CREATE OR REPLACE TEMPORARY VIEW %s (%s)
          USING csv OPTIONS (path %s, header true, sep %s, escape '"', multiLine %s, mode 'FAILFAST',
            maxColumns %s)"""
            .formatted(
                view,
                columns(part.width(), " STRING"),
                SparkScalars.text(address.replaceAll("[\\\\\\[\\]{}*?]", "\\\\$0")),
                SparkScalars.text(String.valueOf(part.separator()).replace("\\", "\\\\")),
                part.multiline(),
                part.width() + 1));
    return view;
  }

  private static String columns(int count, String type) {
    return IntStream.range(0, count)
        .mapToObj(column -> StoredPart.columnName(column) + type)
        .collect(Collectors.joining(", "));
  }

  private static String cell(String text) {
    return text.isEmpty() ? "CAST(NULL AS STRING)" : SparkScalars.text(text);
  }
}
