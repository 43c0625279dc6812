package dev.tenon.format.parquet;

import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes a table as Parquet, each column in a type that holds all of its values exactly. */
public final class ParquetWriter {
  private ParquetWriter() {}

  /** Refuses names that DuckDB, like most readers of Parquet, cannot tell apart. */
  static void checkNames(List<Column> columns, String file) {
    Map<String, String> seen = new HashMap<>();
    for (Column column : columns) {
      String other = seen.put(column.name().toLowerCase(Locale.ROOT), column.name());
      if (other != null) {
        String both = Wording.quoted(other) + " and a column " + Wording.quoted(column.name());
        throw Problem.of(file + " cannot have both a column " + both)
            .exception("names in Parquet must differ by more than case: rename one with convert");
      }
    }
  }

  /** Gives the number of values that no such type holds, and that were written as text. */
  static long write(Path rowsFile, List<Column> columns, Path target, String name, ScanJob job)
      throws IOException {
    ParquetSchema schema;
    int longest;
    boolean multiline;
    try (EngineCsvRecords records = new EngineCsvRecords(rowsFile, job)) {
      schema = ParquetSchema.of(records, columns);
      longest = records.longestRecord();
      multiline = records.isMultiline();
    }
    List<String> fields = new ArrayList<>();
    List<String> values = new ArrayList<>();

    for (int index = 0; index < columns.size(); index++) {
      ParquetType type = schema.types().get(index);
      fields.add("c" + index);
      values.add(
          type.cast("c" + index) + " AS " + ParquetColumns.identifier(columns.get(index).name()));
    }
    String padded = schema.padded();
    String metadata =
        padded.isEmpty()
            ? ""
            : ", KV_METADATA {'" + ParquetSchema.PADDED_KEY + "': '" + padded + "'}";
    try (DuckDb engine = new DuckDb(job.workspace())) {
      String rows = readRows(rowsFile, fields, longest, multiline);
      engine.query(
          "writing " + name,
          "COPY (SELECT %s FROM %s) TO %s (FORMAT parquet%s)"
              .formatted(
                  String.join(", ", values), rows, DuckDb.literal(target.toString()), metadata));
    }
    return schema.valuesKeptAsText();
  }

  /** The SQL that reads a rows file as text columns with these plain names. */
  public static String readRows(Path file, List<String> names, int longest, boolean multiline) {
    String columns =
        names.stream()
            .map(name -> DuckDb.literal(name) + ": 'VARCHAR'")
            .collect(Collectors.joining(", "));
    return """
        read_csv(%s, auto_detect = false, header = true, delim = ',', quote = '"', escape = '"', \
        new_line = '\\n', hive_partitioning = false, max_line_size = %s, parallel = %s, columns = {%s})"""
        .formatted(ParquetColumns.literalPath(file), longest + (1 << 20), !multiline, columns);
  }
}
