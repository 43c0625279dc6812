package dev.tenon.table.parquet;

import dev.tenon.table.cell.Bytes;
import dev.tenon.table.cell.NumberTally;
import dev.tenon.table.cell.PlainNumber;
import dev.tenon.table.cell.Row;
import dev.tenon.value.Digits;
import dev.tenon.value.Kind;

/** Finds, from all of a column's values, the Parquet type that rounds none of them. */
final class ParquetType {
  private static final int LONG_DIGITS = 18;
  private static final int SECONDS_END = "2024-01-31 09:05:00".length();
  private static final int MICROSECONDS = 6;
  private static final int NANOSECONDS = 9;

  private final Kind kind;
  private final PlainNumber number = new PlainNumber();
  private final NumberTally numbers = new NumberTally();
  private long filled;
  private int mostDecimals;
  private int fewestDecimals = Integer.MAX_VALUE;
  private boolean farFromNow;
  private boolean unfit;

  ParquetType(Kind kind) {
    this.kind = kind;
  }

  void add(Row row, int field) {
    byte[] bytes = row.bytes;
    int start = row.starts[field];
    int end = row.ends[field];
    if (start == end || !(kind == Kind.NUMBER || kind == Kind.TIMESTAMP || kind == Kind.INSTANT)) {
      return;
    }
    filled++;
    int decimals = decimals(bytes, start, end);
    mostDecimals = Math.max(mostDecimals, decimals);
    fewestDecimals = Math.min(fewestDecimals, decimals);
    if (kind == Kind.NUMBER) {
      unfit |= !number.read(bytes, start, end);
      numbers.add(number);
    } else {
      int century = (bytes[start] - '0') * 10 + bytes[start + 1] - '0';
      farFromNow |= century < 17 || century > 21;
      unfit |= kind == Kind.INSTANT && !hasZone(bytes, start, end);
    }
  }

  private static int decimals(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      if (bytes[at] == '.') {
        return Bytes.skipDigits(bytes, at + 1, end) - at - 1;
      }
    }
    return 0;
  }

  private static boolean hasZone(byte[] bytes, int start, int end) {
    for (int at = start + SECONDS_END - ":00".length(); at < end; at++) {
      if (bytes[at] == 'Z' || bytes[at] == '+' || bytes[at] == '-') {
        return true;
      }
    }
    return false;
  }

  /** SQL that gives the text its type. */
  String cast(String text) {
    String type = sqlType();
    if (type.equals("TIMESTAMPTZ")) {
      // DuckDB wants seconds before a zone, and no space.
      String withSeconds = "regexp_replace(" + text + ", '^(.{16})([ Z+-])', '\\1:00\\2')";
      return "regexp_replace(" + withSeconds + ", ' ([Z+-])', '\\1')::TIMESTAMPTZ";
    }
    return text + "::" + type;
  }

  /** Whether the type adds trailing zeros that the values did not have. */
  boolean isPadded() {
    return sqlType().startsWith("DECIMAL") && fewestDecimals < scale();
  }

  long valuesKeptAsText() {
    return sqlType().equals("VARCHAR") ? filled : 0;
  }

  private String sqlType() {
    if (unfit) {
      return "VARCHAR";
    }
    return switch (kind) {
      case EMPTY, TEXT, CODE -> "VARCHAR";
      case BOOLEAN -> "BOOLEAN";
      case DATE -> "DATE";
      case NUMBER -> numberType();
      case TIMESTAMP ->
          mostDecimals <= MICROSECONDS
              ? "TIMESTAMP"
              : mostDecimals <= NANOSECONDS && !farFromNow ? "TIMESTAMP_NS" : "VARCHAR";
      case INSTANT -> mostDecimals <= MICROSECONDS ? "TIMESTAMPTZ" : "VARCHAR";
    };
  }

  private String numberType() {
    int precision = Math.max(1, numbers.digits().whole()) + scale();
    if (scale() == 0 && precision <= LONG_DIGITS) {
      return "BIGINT";
    } else if (precision > Digits.MOST) {
      return "VARCHAR";
    }
    // Two precisions only, so that files written on different days mostly have one schema.
    return "DECIMAL("
        + (precision <= LONG_DIGITS ? LONG_DIGITS : Digits.MOST)
        + ", "
        + scale()
        + ")";
  }

  private int scale() {
    return Math.max(numbers.digits().fraction(), mostDecimals);
  }
}
