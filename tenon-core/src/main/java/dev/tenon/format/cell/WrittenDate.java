package dev.tenon.format.cell;

import dev.tenon.value.spelling.CellShape;
import dev.tenon.value.spelling.Utf8Bytes;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** Reads a date, and perhaps its time, in the spellings that need no format. Reusable. */
public final class WrittenDate {
  /** No date is longer, before or after it is respelled. */
  public static final int LONGEST = 80;

  private static final int SHORTEST = 6;

  private final WrittenTime time = new WrittenTime();
  private byte[] bytes = new byte[0];
  private int at;
  private int end;
  private int year;
  private int month;
  private int day;
  private int digitCount;
  private boolean iso;
  private boolean hasTime;
  private @Nullable CellShape look;

  /** How the trimmed byte range looks as a date, or null if it is none. */
  @Nullable CellShape read(byte[] source, int start, int limit) {
    if (limit - start < SHORTEST || limit - start > LONGEST - 20) {
      return null;
    }
    bytes = source;
    at = start;
    end = limit;
    iso = readIso();
    look = iso ? CellShape.DATE : readOther();
    hasTime = at < end;
    return look == null || (hasTime && !time.read(bytes, at, end)) ? null : look;
  }

  public boolean isIso() {
    return iso;
  }

  public boolean hasTime() {
    return hasTime;
  }

  public boolean hasZone() {
    return hasTime && time.hasZone();
  }

  public boolean isMidnight() {
    return !hasTime || time.isMidnight();
  }

  /** Whether it is spelled as a column of its own kind requires. */
  public boolean isClean() {
    return iso && (!hasTime || time.isClean());
  }

  public int year() {
    return year;
  }

  /** The date and time last read, without seconds. */
  public LocalDateTime toMinute(boolean monthFirst) {
    boolean swap = monthFirst && look == CellShape.DAY_OR_MONTH_FIRST;
    return LocalDate.of(year, swap ? day : month, swap ? month : day).atTime(time.toMinute());
  }

  /** Writes the date last read, and gives its length. */
  public int write(byte[] target, boolean monthFirst, boolean withTime) {
    boolean swap = monthFirst && look == CellShape.DAY_OR_MONTH_FIRST;
    int size = CalendarDays.writeDate(target, year, swap ? day : month, swap ? month : day);
    if (!withTime) {
      return size;
    }
    target[size++] = ' ';
    return hasTime ? time.write(target, size) : CalendarDays.writeTime(target, size, 0, 0, 0);
  }

  private boolean readIso() {
    if (end - at < 10 || !CalendarDays.isIso(bytes, at)) {
      return false;
    }
    year = CalendarDays.pair(bytes, at) * 100 + CalendarDays.pair(bytes, at + 2);
    month = CalendarDays.pair(bytes, at + 5);
    day = CalendarDays.pair(bytes, at + 8);
    at += 10;
    return true;
  }

  private @Nullable CellShape readOther() {
    int word = wordEnd();
    if (CalendarDays.isWeekday(bytes, at, word)) {
      at = word;
      skipGap();
    }
    if (at < end && Utf8Bytes.isLetter(bytes[at])) {
      if (!readMonthName() || !skipGap()) {
        return null;
      }
      day = number();
      skipOrdinal();
      return digitCount <= 2 && skipGap() ? readYear() : null;
    }
    int first = number();
    int firstDigits = digitCount;
    if (firstDigits == 0 || firstDigits == 3 || firstDigits > 4 || at == end) {
      return null;
    }
    byte separator = bytes[at];
    if (firstDigits == 4) {
      return readYearFirst(first, separator);
    } else if (at + 1 < end && Utf8Bytes.isDigit(bytes[at + 1])) {
      return readNumbers(first, firstDigits, separator);
    }
    day = first;
    skipOrdinal();
    return skipGap() && readMonthName() && skipGap() ? readYear() : null;
  }

  private @Nullable CellShape readYearFirst(int first, byte separator) {
    year = first;
    if (!isSeparator(separator) || year < 1700 || year > 2200) {
      return null;
    }
    int start = at++;
    if (!readMonthName()) {
      month = number();
    }
    if (at == end || bytes[at++] != separator) {
      return null;
    }
    day = number();
    // With points and single digits it is more often a version.
    boolean version = separator == '.' && at - start != 6;
    return !version && digitCount <= 2 && CalendarDays.exists(year, month, day)
        ? CellShape.DATE
        : null;
  }

  private @Nullable CellShape readNumbers(int first, int firstDigits, byte separator) {
    at++;
    int second = number();
    int secondDigits = digitCount;
    if (!isSeparator(separator) || secondDigits > 2 || at == end || bytes[at++] != separator) {
      return null;
    }
    year = number();
    if (digitCount == 2) {
      boolean version = separator == '.' && firstDigits + secondDigits < 4;
      boolean possible =
          CalendarDays.exists(2000, second, first)
              || CalendarDays.exists(2000, first, second)
              || CalendarDays.exists(2000, second, year);
      return possible && !version ? CellShape.SHORT_YEAR : null;
    } else if (digitCount != 4 || year < 1000) {
      return null;
    }
    boolean dayFirst = CalendarDays.exists(year, second, first);
    boolean monthFirst = separator != '.' && CalendarDays.exists(year, first, second);
    day = dayFirst ? first : second;
    month = dayFirst ? second : first;
    if (!dayFirst) {
      return monthFirst ? CellShape.MONTH_FIRST : null;
    } else if (separator == '.' || first == second) {
      return CellShape.DATE;
    }
    return monthFirst ? CellShape.DAY_OR_MONTH_FIRST : CellShape.DAY_FIRST;
  }

  private @Nullable CellShape readYear() {
    year = number();
    if (digitCount == 2) {
      return CalendarDays.exists(2000, month, day) ? CellShape.SHORT_YEAR : null;
    }
    return digitCount == 4 && CalendarDays.exists(year, month, day) ? CellShape.DATE : null;
  }

  private boolean readMonthName() {
    int word = wordEnd();
    month = CalendarDays.month(bytes, at, word);
    at = month > 0 ? word : at;
    return month > 0;
  }

  private void skipOrdinal() {
    int word = wordEnd();
    if (word - at == 2 && "st nd rd th".contains(Utf8Bytes.text(bytes, at, word))) {
      at = word;
    }
  }

  private boolean skipGap() {
    int start = at;
    if (at < end && (isSeparator(bytes[at]) || bytes[at] == ',')) {
      at++;
    }
    at = Utf8Bytes.trimStart(bytes, at, end);
    return at > start;
  }

  private static boolean isSeparator(byte value) {
    return value == '/' || value == '-' || value == '.';
  }

  private int wordEnd() {
    int index = at;
    while (index < end && Utf8Bytes.isLetter(bytes[index])) {
      index++;
    }
    return index;
  }

  private int number() {
    int value = 0;
    for (digitCount = 0; at < end && digitCount < 5 && Utf8Bytes.isDigit(bytes[at]); digitCount++) {
      value = value * 10 + bytes[at++] - '0';
    }
    return value;
  }
}
