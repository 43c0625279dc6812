package dev.tenon.format.cell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.value.DatePattern;
import dev.tenon.value.SerialDates;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@link DatePattern}s of a read's {@code date_format}. Each must name a year, and a month if
 * it names a day.
 */
public final class DateFormats {
  private final List<DatePattern> patterns = new ArrayList<>();
  private boolean dayFirst;
  private boolean monthFirst;
  private boolean digitsAlone;

  private final List<String> written;
  private boolean serials;

  public DateFormats(List<String> written) {
    this.written = List.copyOf(written);
    for (String pattern : written) {
      try {
        add(pattern);
      } catch (IllegalArgumentException e) {
        throw refusal(pattern);
      }
    }
  }

  public List<String> written() {
    return written;
  }

  /** Whether some pattern puts the day before the month. */
  public boolean allowsDayFirst() {
    return dayFirst;
  }

  public boolean allowsMonthFirst() {
    return monthFirst;
  }

  /** Whether some pattern, such as {@code yyyyMMdd}, fits what is also a number. */
  boolean fitsNumbers() {
    return digitsAlone || serials;
  }

  /** The text in ISO 8601, by the first pattern that fits it; else null. */
  public byte @Nullable [] toIso(String text) {
    for (DatePattern pattern : patterns) {
      DatePattern.Reading read = pattern.read(text, 9);
      if (read != null) {
        String time = pattern.hasTime() ? " " + ISO_LOCAL_TIME.format(read.time()) : "";
        String offset = time.isEmpty() ? "" : Objects.toString(read.offset(), "");
        return (read.time().toLocalDate() + time + offset).getBytes(UTF_8);
      }
    }
    LocalDateTime serial = serials ? SerialDates.read(text) : null;
    if (serial == null) {
      return null;
    }
    boolean midnight = serial.toLocalTime().equals(LocalTime.MIDNIGHT);
    return (serial.toLocalDate() + (midnight ? "" : " " + ISO_LOCAL_TIME.format(serial)))
        .getBytes(UTF_8);
  }

  private void add(String text) {
    if (SerialDates.isFormat(text)) {
      serials = true;
      return;
    }
    DatePattern pattern = new DatePattern(text.strip());
    int day = pattern.indexOf('d');
    int month = pattern.indexOf('M');
    boolean halfDayUnsaid = pattern.indexOf('h') >= 0 && pattern.indexOf('a') < 0;
    boolean minutesAlone = pattern.indexOf('m') >= 0 && !pattern.hasTime();
    if ((month < 0 && (day >= 0 || pattern.hasTime()))
        || pattern.indexOf('y') < 0
        || halfDayUnsaid
        || minutesAlone) {
      throw refusal(text);
    }
    if (day >= 0 && pattern.indexOf('y') > day) {
      dayFirst |= day < month;
      monthFirst |= month < day;
    }
    digitsAlone |= text.matches("[yYuQMdDHms]+(\\.[yYuMdDHms]+)?");
    patterns.add(pattern);
  }

  private static TenonException refusal(String pattern) {
    return Problem.of("date_format " + Wording.quoted(pattern) + " is not a pattern for a date")
        .exception(
            "write it like dd/MM/yyyy or M/d/yy h:mm a: MM is the month and mm the minute;"
                + " HH is the hour, or hh with a for AM and PM");
  }
}
