package dev.tenon.connector.jdbc;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** Dates and times, to and from the text that a cell holds. */
final class SqlTimes {
  static final String UTC = "+00";
  private static final int DATE_LENGTH = "2024-01-31".length();
  private static final int MINUTES_LENGTH = "2024-01-31 09:05".length();

  private SqlTimes() {}

  /** The date and time, without any zone; a date is its own midnight. */
  static LocalDateTime local(String text) {
    LocalDate date = LocalDate.parse(text.substring(0, DATE_LENGTH));
    return text.length() == DATE_LENGTH
        ? date.atStartOfDay()
        : date.atTime(LocalTime.parse(text.substring(DATE_LENGTH + 1, zoneStart(text)).strip()));
  }

  static boolean hasZone(String text) {
    return zoneStart(text) < text.length();
  }

  /** Of text that has a zone. */
  static OffsetDateTime instant(String text) {
    return local(text).atOffset(ZoneOffset.of(text.substring(zoneStart(text))));
  }

  private static int zoneStart(String text) {
    for (int at = MINUTES_LENGTH; at < text.length(); at++) {
      if ("Z+-".indexOf(text.charAt(at)) >= 0) {
        return at;
      }
    }
    return text.length();
  }

  /** The digits of the fraction of a second, without trailing zeros. */
  static int decimals(String text) {
    int point = text.indexOf('.');
    int decimals = 0;
    for (int at = point + 1;
        point >= 0 && at < text.length() && Character.isDigit(text.charAt(at));
        at++) {
      decimals = text.charAt(at) == '0' ? decimals : at - point;
    }
    return decimals;
  }

  static String format(LocalDateTime moment) {
    return moment.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(moment);
  }

  /** In UTC. */
  static String format(OffsetDateTime moment) {
    return format(moment.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()) + UTC;
  }
}
