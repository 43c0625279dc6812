package dev.tenon.spark.scalar;

import java.util.StringJoiner;

/** Structs that sort as the plan asks. Spark compares them field by field, with blanks first. */
final class SortKeys {

  private SortKeys() {}

  static String inTurn(SqlArguments keys) {
    return struct(keys, "'k#', {#}");
  }

  static String ascending(SqlArguments keys) {
    return struct(keys, "'b#', {#} IS NULL, 'k#', {#}");
  }

  /**
   * A time or a number is negated, without the point that all in its column have in the same place.
   * Anything else sorts as its text does, so the bytes are inverted, and end with one above all
   * others. Spark settles the tests of type while planning.
   */
  static String descending(SqlArguments key) {
    return key.in(
        "named_struct('b', {0} IS NULL, 'n', CASE WHEN typeof({0}) = 'timestamp_ntz'"
            + " THEN unix_micros(CAST(CAST({0} AS STRING) AS TIMESTAMP_LTZ))"
            + " WHEN typeof({0}) RLIKE 'int|decimal'"
            + " THEN CAST(replace(CAST({0} AS STRING), '.', '') AS DECIMAL(38, 0)) END * -1Y,"
            + " 't', CASE WHEN typeof({0}) RLIKE 'string|date|boolean'"
            + " THEN translate(hex(CAST({0} AS STRING)), '0123456789ABCDEF', 'FEDCBA9876543210')"
            + " || '~' END)");
  }

  private static String struct(SqlArguments keys, String fields) {
    StringJoiner template = new StringJoiner(", ", "named_struct(", ")");
    for (int index = 0; index < keys.size(); index++) {
      template.add(fields.replace("#", Integer.toString(index)));
    }
    return keys.in(template.toString());
  }
}
