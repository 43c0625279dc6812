package dev.tenon.spark.files.parquet;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.Locale;

/** Spells floating-point numbers as DuckDB does: in the fewest digits that tell them apart. */
final class FloatText {
  private FloatText() {}

  static String text(double value) {
    return Double.isFinite(value) && value != 0 ? text(shortest(value)) : special(value);
  }

  static String text(float value) {
    return Float.isFinite(value) && value != 0
        ? text(new BigDecimal(NumberOutput.toString(value, true)).stripTrailingZeros())
        : special(value);
  }

  static String json(double value) {
    if (!Double.isFinite(value) || value == 0) {
      return Double.toString(value);
    }
    BigDecimal digits = shortest(value);
    int exponent = exponent(digits);
    return exponent > -7 && exponent < 21
        ? withPoint(digits)
        : digits.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
  }

  /** The JDK's own spelling is not always the shortest before version 19. */
  private static BigDecimal shortest(double value) {
    return new BigDecimal(NumberOutput.toString(value, true)).stripTrailingZeros();
  }

  private static String text(BigDecimal digits) {
    int exponent = exponent(digits);
    return exponent >= -4 && exponent < 16
        ? withPoint(digits)
        : digits.movePointLeft(exponent).stripTrailingZeros().toPlainString()
            + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  private static int exponent(BigDecimal digits) {
    return digits.precision() - digits.scale() - 1;
  }

  private static String withPoint(BigDecimal digits) {
    return digits.toPlainString() + (digits.scale() > 0 ? "" : ".0");
  }

  private static String special(double value) {
    if (Double.isNaN(value)) {
      return Double.doubleToRawLongBits(value) < 0 ? "-nan" : "nan";
    }
    return value == 0 ? Double.toString(value) : value > 0 ? "inf" : "-inf";
  }

  /** From IEEE 754's 16 bits. */
  static double ofHalf(short bits) {
    int exponent = (bits >> 10) & 0x1f;
    int fraction = bits & 0x3ff;
    double size;
    if (exponent == 0x1f) {
      size = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
    } else {
      size = Math.scalb((double) (exponent == 0 ? 2 * fraction : 0x400 + fraction), exponent - 25);
    }
    return bits < 0 ? -size : size;
  }
}
