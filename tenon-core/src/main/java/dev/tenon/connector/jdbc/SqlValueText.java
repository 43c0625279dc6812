package dev.tenon.connector.jdbc;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values that drivers give, as cells. */
final class SqlValueText {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");
  private static final Pattern BYTES = Pattern.compile("\\\\x\\p{XDigit}*");
  private static final int MOST_ZEROS = 21;

  private SqlValueText() {}

  static String of(@Nullable Object value) {
    if (value == null) {
      return "";
    } else if (value instanceof String text) {
      return text;
    } else if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof Double || value instanceof Float) {
      return floating((Number) value);
    } else if (value instanceof byte[] bytes) {
      return "\\x" + HexFormat.of().formatHex(bytes);
    } else if (value instanceof LocalDateTime moment) {
      return SqlTimes.format(moment);
    } else if (value instanceof OffsetDateTime moment) {
      return SqlTimes.format(moment);
    }
    return value.toString();
  }

  private static String floating(Number value) {
    if (!Double.isFinite(value.doubleValue())) {
      return value.toString();
    }
    BigDecimal number = new BigDecimal(value.toString()).stripTrailingZeros();
    // Before Java 19, toString sometimes gives more digits than the value needs.
    int enough = value instanceof Float ? 6 : SqliteDialect.SAFE_DIGITS;
    for (int digits = enough; digits < number.precision(); digits++) {
      BigDecimal shorter = number.round(new MathContext(digits)).stripTrailingZeros();
      if (value instanceof Float
          ? shorter.floatValue() == value.floatValue()
          : shorter.doubleValue() == value.doubleValue()) {
        number = shorter;
      }
    }
    return Math.abs(number.precision() - number.scale()) > MOST_ZEROS
        ? number.toString().replace('E', 'e')
        : number.toPlainString();
  }

  static boolean isNumber(String text) {
    return NUMBER.matcher(text).matches();
  }

  static boolean isBytes(String text) {
    return text.length() % 2 == 0 && BYTES.matcher(text).matches();
  }

  static byte[] bytes(String text) {
    return HexFormat.of().parseHex(text, 2, text.length());
  }
}
