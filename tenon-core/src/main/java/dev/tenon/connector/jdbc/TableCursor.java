package dev.tenon.connector.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How far an incremental read of a table has come. The rows from the floor up are known one by one,
 * and the rest only by their number and checksums.
 *
 * @param column the one that is followed, folded
 * @param shape whatever the hashes depend on besides the rows
 * @param last the highest value read; empty until there is one
 * @param floor null for the whole table; empty for every row that has a value
 * @param behind how many rows were blank or below the floor
 * @param rows a hash of each row: of its primary key and its value, or else of all its cells
 * @param values without a primary key, a hash of each row's value
 * @param checksums of the rows that were blank or below the floor, if they were taken
 */
record TableCursor(
    String column,
    String shape,
    String last,
    @Nullable String floor,
    long behind,
    RowHashes rows,
    RowHashes values,
    @Nullable RowChecksums checksums) {
  private static final String VERSION = "\t2\t";
  private static final String WHOLE_TABLE = "<";

  /** Whether it dates from when only the rows that had the last value were known one by one. */
  static boolean isOfTies(String text) {
    return !text.startsWith(VERSION);
  }

  static TableCursor parse(String text) {
    String[] fields = text.substring(VERSION.length()).split("\t", -1);
    return new TableCursor(
        URLDecoder.decode(fields[0], UTF_8),
        fields[1],
        URLDecoder.decode(fields[2], UTF_8),
        fields[3].equals(WHOLE_TABLE) ? null : URLDecoder.decode(fields[3], UTF_8),
        Long.parseLong(fields[4]),
        RowHashes.parse(fields[5]),
        RowHashes.parse(fields[6]),
        fields.length > 7 ? RowChecksums.parse(fields[7]) : null);
  }

  /** Its floor is its last value, and its hashes of primary keys lack that value's. */
  static TableCursor parseTies(
      String text, String shape, boolean keyed, ToLongFunction<String> hash) {
    String[] fields = text.split(" ", 4);
    RowHashes ties = RowHashes.parse(fields[2]);
    long value = hash.applyAsLong(fields[3]);
    return new TableCursor(
        fields[0],
        shape,
        fields[3],
        fields[3],
        Long.parseLong(fields[1]),
        keyed ? new RowHashes(ties.stream().map(key -> key + value)) : ties,
        new RowHashes(keyed ? LongStream.empty() : ties.stream().map(any -> value)),
        null);
  }

  String text() {
    return VERSION
        + String.join(
            "\t",
            URLEncoder.encode(column, UTF_8),
            shape,
            URLEncoder.encode(last, UTF_8),
            floor == null ? WHOLE_TABLE : URLEncoder.encode(floor, UTF_8),
            Long.toString(behind),
            rows.text(),
            values.text())
        + (checksums == null ? "" : "\t" + checksums.text());
  }
}
