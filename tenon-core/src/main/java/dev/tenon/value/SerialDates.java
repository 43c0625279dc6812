package dev.tenon.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The date format {@code excel}: 45306 is 15 January 2024, and 45306.5 is its noon. */
public final class SerialDates {
  public static final String FORMAT = "excel";
  public static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);

  /** Excel takes 1900 for a leap year, so programs disagree about the days before this one. */
  public static final int FIRST_DAY = 61;

  /** Java and DuckDB read it alike. */
  public static final String SHAPE = "^[1-9][0-9]{1,6}(?:[.,][0-9]{1,20})?$";

  private static final Pattern SERIAL = Pattern.compile(SHAPE);
  private static final BigDecimal MILLISECONDS_A_DAY = BigDecimal.valueOf(86_400_000);

  private SerialDates() {}

  public static boolean isFormat(String format) {
    return format.strip().equalsIgnoreCase(FORMAT);
  }

  /** To the millisecond, as in a workbook. Null if the text is no serial number. */
  public static @Nullable LocalDateTime read(String text) {
    if (!SERIAL.matcher(text).matches()) {
      return null;
    }
    BigDecimal days = new BigDecimal(text.replace(',', '.'));
    long milliseconds =
        days.multiply(MILLISECONDS_A_DAY).setScale(0, RoundingMode.HALF_UP).longValue();
    LocalDateTime time = DAY_ZERO.atStartOfDay().plus(milliseconds, ChronoUnit.MILLIS);
    return days.intValue() < FIRST_DAY || time.getYear() > 9999 ? null : time;
  }
}
