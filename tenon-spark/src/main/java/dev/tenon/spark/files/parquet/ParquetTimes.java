package dev.tenon.spark.files.parquet;

import java.time.LocalDate;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and times between Parquet's numbers and the text that DuckDB gives and takes. */
final class ParquetTimes {
  static final long MICROS = 1_000_000;
  static final long NANOS = 1_000_000_000;
  private static final long SECONDS_A_DAY = 86_400;
  static final long NANOS_A_DAY = SECONDS_A_DAY * NANOS;

  private static final Pattern CLOCK =
      Pattern.compile(
          "[ T](\\d\\d):(\\d\\d)(?::(\\d\\d)(?:\\.(\\d*))?)? ?(?:Z|([+-])(\\d\\d):?(\\d\\d)?:?(\\d\\d)?)?");
  private static final int DATE_END = "2024-01-31".length();

  private ParquetTimes() {}

  static String date(long days) {
    if (Math.abs(days) == Integer.MAX_VALUE) {
      return days > 0 ? "infinity" : "-infinity";
    }
    LocalDate date = LocalDate.ofEpochDay(days);
    int year = date.getYear();
    String monthAndDay = padded(date.getMonthValue(), 2) + "-" + padded(date.getDayOfMonth(), 2);
    return padded(year > 0 ? year : 1 - year, 4) + "-" + monthAndDay + (year > 0 ? "" : " (BC)");
  }

  static String time(long ticks, long perSecond) {
    long seconds = ticks / perSecond;
    String clock =
        padded(seconds / 3600, 2)
            + ":"
            + padded(seconds / 60 % 60, 2)
            + ":"
            + padded(seconds % 60, 2);
    if (ticks % perSecond == 0) {
      return clock;
    }
    String fraction = Long.toString(perSecond + ticks % perSecond);
    int end = fraction.length();
    while (fraction.charAt(end - 1) == '0') {
      end--;
    }
    return clock + "." + fraction.substring(1, end);
  }

  static String timestamp(long ticks, long perSecond, String zone) {
    if (ticks == Long.MAX_VALUE || ticks == -Long.MAX_VALUE) {
      return ticks > 0 ? "infinity" : "-infinity";
    }
    long day = SECONDS_A_DAY * perSecond;
    return date(Math.floorDiv(ticks, day))
        + " "
        + time(Math.floorMod(ticks, day), perSecond)
        + zone;
  }

  static String interval(int months, int days, long millis) {
    StringJoiner text = new StringJoiner(" ");
    int[] counts = {months / 12, months % 12, days};
    String[] units = {"year", "month", "day"};
    for (int index = 0; index < counts.length; index++) {
      if (counts[index] != 0) {
        text.add(counts[index] + " " + units[index] + (Math.abs(counts[index]) == 1 ? "" : "s"));
      }
    }
    if (millis != 0 || text.length() == 0) {
      text.add(time(millis, 1000));
    }
    return text.toString();
  }

  private static String padded(long number, int digits) {
    String text = Long.toString(number);
    return "0".repeat(Math.max(0, digits - text.length())) + text;
  }

  /** Since 1970, of a date or timestamp as its column spells it. */
  static int days(String text) {
    return (int) LocalDate.parse(text.substring(0, DATE_END)).toEpochDay();
  }

  static long ticks(String text, long perSecond) {
    long seconds = days(text) * SECONDS_A_DAY;
    if (text.length() == DATE_END) {
      return seconds * perSecond;
    }
    Matcher clock = CLOCK.matcher(text).region(DATE_END, text.length());
    if (!clock.matches()) {
      throw new IllegalArgumentException("not a timestamp: " + text);
    }
    seconds += seconds(clock, 1) + ("-".equals(clock.group(5)) ? 1 : -1) * seconds(clock, 6);
    String fraction = Objects.requireNonNullElse(clock.group(4), "") + "000000000";
    return seconds * perSecond + Long.parseLong(fraction.substring(0, 9)) / (NANOS / perSecond);
  }

  /** From three groups: hours, minutes and seconds. */
  private static long seconds(Matcher clock, int first) {
    long seconds = 0;
    for (int group = first; group < first + 3; group++) {
      seconds = 60 * seconds + Long.parseLong(Objects.requireNonNullElse(clock.group(group), "0"));
    }
    return seconds;
  }
}
