package dev.tenon.format.cell;

import dev.tenon.value.spelling.Utf8Bytes;
import java.time.LocalTime;

/** Reads the time of day, and perhaps the zone, that follow a date. Reusable. */
final class WrittenTime {
  private byte[] bytes = new byte[0];
  private int at;
  private int end;
  private int hour;
  private int minute;
  private int second;
  private int fractionStart;
  private int fractionEnd;
  private int zoneStart;
  private boolean namedZone;
  private boolean standard;
  private boolean shortest;

  /** Whether the byte range, which starts right after a date, is its time. */
  boolean read(byte[] source, int start, int limit) {
    bytes = source;
    at = start;
    end = limit;
    if (!take('T')) {
      take(',');
      at = Utf8Bytes.trimStart(bytes, at, end);
    }
    int clock = at;
    hour = digits(Utf8Bytes.skipDigits(bytes, at, end) - at == 1 ? 1 : 2);
    standard =
        clock == start + 1 && at == clock + 2 && (bytes[start] == 'T' || bytes[start] == ' ');
    if (clock == start || !take(':')) {
      return false;
    }
    minute = digits(2);
    boolean hasSeconds = take(':');
    second = hasSeconds ? digits(2) : 0;
    shortest = hasSeconds && bytes[start] == ' ';
    fractionStart = fractionEnd = at;
    if (hasSeconds && (take('.') || take(',')) && !readFraction()) {
      return false;
    }
    readHalfDay();
    return (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60 && readZone();
  }

  LocalTime toMinute() {
    return LocalTime.of(hour, minute);
  }

  boolean hasZone() {
    return zoneStart < end;
  }

  boolean isMidnight() {
    return hour == 0 && minute == 0 && second == 0 && fractionEnd == fractionStart;
  }

  /** Whether it is spelled as its kind of column requires. */
  boolean isClean() {
    return standard && (shortest || hasZone());
  }

  /** Writes it as its kind of column requires, and gives where it ends. */
  int write(byte[] target, int start) {
    int size = CalendarDays.writeTime(target, start, hour, minute, second);
    if (fractionEnd > fractionStart) {
      target[size++] = '.';
      System.arraycopy(bytes, fractionStart, target, size, fractionEnd - fractionStart);
      size += fractionEnd - fractionStart;
    }
    if (namedZone) {
      target[size] = 'Z';
      return size + 1;
    }
    System.arraycopy(bytes, zoneStart, target, size, end - zoneStart);
    return size + end - zoneStart;
  }

  private boolean readFraction() {
    standard &= bytes[at - 1] == '.';
    fractionStart = at;
    at = Utf8Bytes.skipDigits(bytes, at, end);
    fractionEnd = at;
    while (fractionEnd > fractionStart && bytes[fractionEnd - 1] == '0') {
      fractionEnd--;
      shortest = false;
    }
    return at > fractionStart;
  }

  private void readHalfDay() {
    int word = Utf8Bytes.trimStart(bytes, at, end);
    boolean afternoon = Utf8Bytes.startsWith(bytes, word, end, "pm");
    if ((afternoon || Utf8Bytes.startsWith(bytes, word, end, "am")) && hour >= 0 && hour <= 12) {
      hour = hour % 12 + (afternoon ? 12 : 0);
      at = word + 2;
      standard = false;
    }
  }

  private boolean readZone() {
    take(' ');
    zoneStart = at;
    namedZone =
        Utf8Bytes.is(bytes, at, end, "utc")
            || Utf8Bytes.is(bytes, at, end, "gmt")
            || Utf8Bytes.is(bytes, at, end, "z");
    if (namedZone) {
      standard &= bytes[at] == 'Z';
      return true;
    } else if (at == end) {
      return true;
    } else if (!take('+') && !take('-')) {
      return false;
    }
    int hours = digits(2);
    int minutes = take(':') || at < end ? digits(2) : 0;
    return at == end && hours >= 0 && hours <= 15 && minutes >= 0 && minutes < 60;
  }

  private boolean take(char expected) {
    if (at < end && bytes[at] == expected) {
      at++;
      return true;
    }
    return false;
  }

  /** The number in the next so many bytes, or -1. */
  private int digits(int count) {
    int value = 0;
    for (int i = 0; i < count; i++) {
      if (at >= end || !Utf8Bytes.isDigit(bytes[at])) {
        return -1;
      }
      value = value * 10 + bytes[at++] - '0';
    }
    return value;
  }
}
