package dev.tenon.table.cell;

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
  private @Nullable Look look;

  /** How the trimmed stretch looks as a date, or null if it is none. */
  public @Nullable Look read(byte[] source, int start, int limit) {
    if (limit - start < SHORTEST || limit - start > LONGEST - 20) {
      return null;
    }
    bytes = source;
    at = start;
    end = limit;
    iso = readIso();
    look = iso ? Look.DATE : readOther();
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

  /** Writes the date last read, and gives its length. */
  public int write(byte[] target, boolean monthFirst, boolean withTime) {
    boolean swap = monthFirst && look == Look.DAY_OR_MONTH_FIRST;
    int size = Days.writeDate(target, year, swap ? day : month, swap ? month : day);
    if (!withTime) {
      return size;
    }
    target[size++] = ' ';
    return hasTime ? time.write(target, size) : Days.writeTime(target, size, 0, 0, 0);
  }

  private boolean readIso() {
    if (end - at < 10 || !Days.isIso(bytes, at)) {
      return false;
    }
    year = Days.pair(bytes, at) * 100 + Days.pair(bytes, at + 2);
    month = Days.pair(bytes, at + 5);
    day = Days.pair(bytes, at + 8);
    at += 10;
    return true;
  }

  private @Nullable Look readOther() {
    int word = wordEnd();
    if (Days.isWeekday(bytes, at, word)) {
      at = word;
      skipGap();
    }
    if (at < end && Bytes.isLetter(bytes[at])) {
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
    } else if (at + 1 < end && Bytes.isDigit(bytes[at + 1])) {
      return readNumbers(first, firstDigits, separator);
    }
    day = first;
    skipOrdinal();
    return skipGap() && readMonthName() && skipGap() ? readYear() : null;
  }

  private @Nullable Look readYearFirst(int first, byte separator) {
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
    return !version && digitCount <= 2 && Days.exists(year, month, day) ? Look.DATE : null;
  }

  private @Nullable Look readNumbers(int first, int firstDigits, byte separator) {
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
          Days.exists(2000, second, first)
              || Days.exists(2000, first, second)
              || Days.exists(2000, second, year);
      return possible && !version ? Look.SHORT_YEAR : null;
    } else if (digitCount != 4 || year < 1000) {
      return null;
    }
    boolean dayFirst = Days.exists(year, second, first);
    boolean monthFirst = separator != '.' && Days.exists(year, first, second);
    day = dayFirst ? first : second;
    month = dayFirst ? second : first;
    if (!dayFirst) {
      return monthFirst ? Look.MONTH_FIRST : null;
    } else if (separator == '.' || first == second) {
      return Look.DATE;
    }
    return monthFirst ? Look.DAY_OR_MONTH_FIRST : Look.DAY_FIRST;
  }

  private @Nullable Look readYear() {
    year = number();
    if (digitCount == 2) {
      return Days.exists(2000, month, day) ? Look.SHORT_YEAR : null;
    }
    return digitCount == 4 && Days.exists(year, month, day) ? Look.DATE : null;
  }

  private boolean readMonthName() {
    int word = wordEnd();
    month = Days.month(bytes, at, word);
    at = month > 0 ? word : at;
    return month > 0;
  }

  private void skipOrdinal() {
    int word = wordEnd();
    if (word - at == 2 && "st nd rd th".contains(Bytes.text(bytes, at, word))) {
      at = word;
    }
  }

  private boolean skipGap() {
    int start = at;
    if (at < end && (isSeparator(bytes[at]) || bytes[at] == ',')) {
      at++;
    }
    at = Bytes.trimStart(bytes, at, end);
    return at > start;
  }

  private static boolean isSeparator(byte value) {
    return value == '/' || value == '-' || value == '.';
  }

  private int wordEnd() {
    int index = at;
    while (index < end && Bytes.isLetter(bytes[index])) {
      index++;
    }
    return index;
  }

  private int number() {
    int value = 0;
    for (digitCount = 0; at < end && digitCount < 5 && Bytes.isDigit(bytes[at]); digitCount++) {
      value = value * 10 + bytes[at++] - '0';
    }
    return value;
  }
}
