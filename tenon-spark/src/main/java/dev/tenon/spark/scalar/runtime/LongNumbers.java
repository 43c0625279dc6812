package dev.tenon.spark.scalar.runtime;

import static dev.tenon.spark.scalar.runtime.Answers.BLANK;

import dev.tenon.value.KeyFolding;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Numbers held as text. Each method keeps as many digits as its macro in {@code macros.sql}. */
public final class LongNumbers {
  static final int MOST_DIGITS = 38;

  private static final int QUOTIENT_DIGITS = 15;
  private static final int DIVISOR_DIGITS = 21;
  private static final int MOST_PLACES = 400;
  private static final int LENGTH_DIGITS = 8;

  private LongNumbers() {}

  public static String shortest(@Nullable String number) {
    return number == null ? BLANK : spelled(new BigDecimal(number));
  }

  public static String foldDigits(@Nullable String text) {
    return text == null ? BLANK : Answers.text(KeyFolding.foldDigits(text));
  }

  public static String ofDouble(@Nullable String number) {
    double value = number == null ? Double.NaN : Double.parseDouble(number);
    return Double.isFinite(value)
        ? spelled(
            new BigDecimal(value).round(new MathContext(QUOTIENT_DIGITS, RoundingMode.HALF_EVEN)))
        : BLANK;
  }

  public static String multiply(@Nullable String one, @Nullable String other, String message) {
    if (one == null || other == null) {
      return BLANK;
    }
    return fitted(cut(one, MOST_DIGITS).multiply(cut(other, MOST_DIGITS)), MOST_DIGITS, message);
  }

  public static String divide(@Nullable String one, @Nullable String other, String message) {
    if (one == null || other == null) {
      return BLANK;
    }
    BigDecimal divisor = cut(other, DIVISOR_DIGITS);
    if (divisor.signum() == 0) {
      return BLANK;
    }
    BigDecimal dividend = cut(one, MOST_DIGITS);
    BigDecimal padded = dividend.setScale(dividend.scale() + MOST_DIGITS - dividend.precision());
    BigInteger digits = padded.unscaledValue().divide(divisor.unscaledValue());
    return fitted(
        new BigDecimal(digits, padded.scale() - divisor.scale()), QUOTIENT_DIGITS, message);
  }

  public static String remainder(@Nullable String one, @Nullable String other) {
    if (one == null || other == null) {
      return BLANK;
    }
    BigDecimal divisor = new BigDecimal(other);
    return divisor.signum() == 0 ? BLANK : spelled(new BigDecimal(one).remainder(divisor));
  }

  public static String round(@Nullable String number, @Nullable String places) {
    if (number == null || places == null) {
      return BLANK;
    }
    BigDecimal value = new BigDecimal(number);
    return spelled(roundedOff(value, value.scale() - Integer.parseInt(places)));
  }

  public static String floor(@Nullable String number) {
    return number == null ? BLANK : spelled(new BigDecimal(number).setScale(0, RoundingMode.FLOOR));
  }

  /** Text that sorts as the number does, from its shortest spelling. */
  public static String order(@Nullable String number) {
    if (number == null) {
      return BLANK;
    }
    int point = number.indexOf('.');
    String length = Integer.toString(point < 0 ? number.length() : point);
    String key =
        "0".repeat(LENGTH_DIGITS - length.length())
            + length
            + number.replace("-", "").replace(".", "");
    if (!number.startsWith("-")) {
      return "P" + key;
    }
    StringBuilder inverted = new StringBuilder("N");
    key.chars().forEach(digit -> inverted.append((char) ('0' + '9' - digit)));
    return inverted.append('~').toString();
  }

  /** To so many significant digits, or a stop where the whole part does not fit. */
  static String fitted(BigDecimal value, int significant, String message) {
    int surplus = Math.max(value.precision() - significant, value.scale() - MOST_PLACES);
    BigDecimal rounded = roundedOff(value, surplus);
    return rounded.signum() != 0 && rounded.precision() - rounded.scale() > MOST_DIGITS
        ? Answers.stop(message, spelled(rounded))
        : spelled(rounded);
  }

  private static BigDecimal roundedOff(BigDecimal value, int surplus) {
    if (surplus > value.precision()) {
      return BigDecimal.ZERO;
    }
    return surplus <= 0 ? value : value.setScale(value.scale() - surplus, RoundingMode.HALF_UP);
  }

  private static BigDecimal cut(String number, int digits) {
    return new BigDecimal(number, new MathContext(digits, RoundingMode.DOWN));
  }

  private static String spelled(BigDecimal value) {
    return value.stripTrailingZeros().toPlainString();
  }
}
