package dev.tenon.format.parquet;

import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.value.Column;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The types that a table's columns take in Parquet, as its values show them. */
public record ParquetSchema(List<String> names, List<ParquetType> types) implements Serializable {

  /**
   * The key under which a file lists, by position, the decimal columns whose trailing zeros are
   * only there because all the column's values must have as many digits.
   */
  public static final String PADDED_KEY = "tenon.padded_decimals";

  public static ParquetSchema of(EngineCsvRecords records, List<Column> columns)
      throws IOException {
    List<ParquetType> types =
        columns.stream().map(column -> new ParquetType(column.type().kind())).toList();
    for (RowBuffer row; (row = records.next()) != null; ) {
      for (int field = 0; field < row.count; field++) {
        types.get(field).add(row, field);
      }
    }
    return new ParquetSchema(columns.stream().map(Column::name).toList(), types);
  }

  /** Widens the types to hold the values of more rows. */
  public void add(ParquetSchema other) {
    for (int column = 0; column < types.size(); column++) {
      types.get(column).add(other.types.get(column));
    }
  }

  /** The value for {@link #PADDED_KEY}, which a file lacks if it is empty. */
  public String padded() {
    return IntStream.range(0, types.size())
        .filter(column -> types.get(column).isPadded())
        .mapToObj(Integer::toString)
        .collect(Collectors.joining(","));
  }

  /** The values that no type holds exactly. */
  public long valuesKeptAsText() {
    return types.stream().mapToLong(ParquetType::valuesKeptAsText).sum();
  }
}
