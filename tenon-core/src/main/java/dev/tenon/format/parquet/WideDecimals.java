package dev.tenon.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.grid.CsvWriter;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.value.Digits;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The columns of decimals with more than 38 digits, which DuckDB would round to doubles. It is
 * given a copy of the file in which they are bare bytes, and its hexadecimal is respelled after.
 */
final class WideDecimals {
  /** What the constructor needs of each element of a file's schema. */
  static final String SCHEMA =
      """
      SELECT coalesce(num_children, 0),
        repetition_type = 'REPEATED' OR (num_children > 0 AND coalesce(converted_type, logical_type) IS NOT NULL),
        CASE WHEN precision > %d THEN coalesce(scale, 0) END
      FROM parquet_schema(%%s)"""
          .formatted(Digits.MOST);

  private final List<List<@Nullable String>> schema;
  private final Set<Integer> elements = new HashSet<>();
  private final Map<Integer, Integer> scales = new HashMap<>();
  private int next = 1;
  private int fields;

  WideDecimals(List<List<@Nullable String>> schema) {
    this.schema = schema;
    while (next < schema.size()) {
      visit(false);
    }
  }

  /** Counts fields as {@link ParquetColumns} does: a struct gives its members, and a list one. */
  private void visit(boolean inList) {
    int element = next++;
    List<@Nullable String> row = schema.get(element);
    int children = Integer.parseInt(requireNonNull(row.get(0)));
    boolean list = "true".equals(row.get(1));
    String scale = row.get(2);
    if (!inList && !list && scale != null) {
      elements.add(element);
      scales.put(fields, Integer.parseInt(scale));
    }
    fields += !inList && (list || children == 0) ? 1 : 0;
    for (int child = 0; child < children; child++) {
      visit(inList || list);
    }
  }

  boolean isEmpty() {
    return elements.isEmpty();
  }

  boolean has(int field) {
    return scales.containsKey(field);
  }

  Path copyAsBytes(Path file, ScanJob job) throws IOException {
    Path copy = job.newFile();
    // Not a copy of the file as such, which would be read-only if the original is.
    try (OutputStream out = Files.newOutputStream(copy)) {
      Files.copy(file, out);
    }
    ParquetFooter.removeAnnotations(copy, elements);
    return copy;
  }

  /** Replaces the CSV that DuckDB wrote by one with these columns in decimal digits. */
  Path respell(Path text, ScanJob job) throws IOException {
    Path respelled = job.newFile();
    try (EngineCsvRecords records = new EngineCsvRecords(text, job);
        OutputStream out = Files.newOutputStream(respelled)) {
      CsvWriter writer = new CsvWriter(out, ',');
      for (int field = 0; field < fields; field++) {
        write(writer, "column_" + (field + 1));
      }
      writer.endRecord();
      for (RowBuffer row; (row = records.next()) != null; writer.endRecord()) {
        for (int field = 0; field < row.count; field++) {
          Integer scale = scales.get(field);
          if (scale != null && row.isFilled(field)) {
            BigInteger unscaled = new BigInteger(HexFormat.of().parseHex(row.text(field)));
            write(writer, new BigDecimal(unscaled, scale).toPlainString());
          } else {
            writer.field(row.bytes, row.starts[field], row.ends[field]);
          }
        }
      }
      writer.flush();
    }
    Files.delete(text);
    return respelled;
  }

  private static void write(CsvWriter writer, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    writer.field(bytes, 0, bytes.length);
  }
}
