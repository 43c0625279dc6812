package dev.tenon.table.cell;

/** The calendar, and dates as bytes. */
public final class Days {
  private static final String[] MONTHS = {
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december"
  };
  private static final String[] WEEKDAYS = {
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"
  };

  private Days() {}

  static boolean exists(int year, int month, int day) {
    if (year < 1 || month < 1 || month > 12 || day < 1) {
      return false;
    } else if (day <= 28) {
      return true;
    } else if (month == 2) {
      return day == 29 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    }
    return day <= (month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31);
  }

  /** The month, from 1, that these letters name in English; else 0. */
  static int month(byte[] bytes, int start, int end) {
    return Bytes.is(bytes, start, end, "sept") ? 9 : find(MONTHS, bytes, start, end);
  }

  static boolean isWeekday(byte[] bytes, int start, int end) {
    return find(WEEKDAYS, bytes, start, end) > 0;
  }

  private static int find(String[] names, byte[] bytes, int start, int end) {
    if (end - start < 3) {
      return 0;
    }
    for (int index = 0; index < names.length; index++) {
      String name = names[index];
      if (name.charAt(0) == (bytes[start] | 0x20)
          && name.charAt(1) == (bytes[start + 1] | 0x20)
          && name.charAt(2) == (bytes[start + 2] | 0x20)) {
        return end - start == 3 || Bytes.is(bytes, start, end, name) ? index + 1 : 0;
      }
    }
    return 0;
  }

  /** Writes {@code 2024-01-31} at the start, and gives where it ends. */
  public static int writeDate(byte[] target, int year, int month, int day) {
    writePair(target, 0, year / 100);
    writePair(target, 2, year % 100);
    target[4] = '-';
    writePair(target, 5, month);
    target[7] = '-';
    return writePair(target, 8, day);
  }

  /** Writes {@code 09:05:00}, and gives where it ends. */
  public static int writeTime(byte[] target, int at, int hour, int minute, int second) {
    writePair(target, at, hour);
    target[at + 2] = ':';
    writePair(target, at + 3, minute);
    target[at + 5] = ':';
    return writePair(target, at + 6, second);
  }

  private static int writePair(byte[] target, int at, int value) {
    target[at] = (byte) ('0' + value / 10);
    target[at + 1] = (byte) ('0' + value % 10);
    return at + 2;
  }
}
