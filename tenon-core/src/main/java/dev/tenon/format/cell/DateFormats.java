package dev.tenon.format.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The patterns of {@code date_format:}. */
public final class DateFormats {
  private static final int FIRST_SHORT_YEAR = 1950;

  private final List<DateTimeFormatter> formatters = new ArrayList<>();
  private boolean dayFirst;
  private boolean monthFirst;
  private boolean digitsAlone;

  public DateFormats(List<String> patterns) {
    for (String pattern : patterns) {
      try {
        formatters.add(compile(pattern));
      } catch (IllegalArgumentException e) {
        throw refusal(pattern);
      }
    }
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
    return digitsAlone;
  }

  /** The text in ISO 8601, by the first pattern that fits it; else null. */
  public byte @Nullable [] toIso(String text) {
    for (DateTimeFormatter formatter : formatters) {
      ParsePosition position = new ParsePosition(0);
      try {
        // Most cells fit no pattern, and this way of asking throws nothing for them.
        if (formatter.parseUnresolved(text, position) != null
            && position.getIndex() == text.length()) {
          return spell(formatter.parse(text)).getBytes(UTF_8);
        }
      } catch (DateTimeException e) {
        // There is no such day, but a later pattern may read it another way.
      }
    }
    return null;
  }

  private static String spell(TemporalAccessor parsed) {
    LocalTime time = parsed.query(TemporalQueries.localTime());
    ZoneOffset offset = parsed.query(TemporalQueries.offset());
    String date = String.valueOf(parsed.query(TemporalQueries.localDate()));
    if (time == null) {
      return date;
    }
    return date
        + " "
        + DateTimeFormatter.ISO_LOCAL_TIME.format(time)
        + (offset == null ? "" : offset);
  }

  private DateTimeFormatter compile(String pattern) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    StringBuilder letters = new StringBuilder();
    for (int start = 0, end; start < pattern.length(); start = end) {
      char letter = pattern.charAt(start);
      end = start + 1;
      if (letter == '\'') {
        end = pattern.indexOf('\'', end) + 1;
        if (end == 0) {
          throw refusal(pattern);
        }
        builder.appendPattern(pattern.substring(start, end));
      } else if (letter == 'T' || !Character.isLetter(letter) || letter > 'z') {
        builder.appendLiteral(letter);
      } else {
        while (end < pattern.length() && pattern.charAt(end) == letter) {
          end++;
        }
        boolean touches = isField(pattern, start - 1) || isField(pattern, end);
        char field = letter == 'Y' || letter == 'u' ? 'y' : letter == 'D' ? 'd' : letter;
        appendField(builder, field, end - start, touches);
        letters.append(field);
      }
    }
    int day = letters.indexOf("d");
    int month = letters.indexOf("M");
    boolean halfDayUnsaid = letters.indexOf("h") >= 0 && letters.indexOf("a") < 0;
    boolean minutesAlone =
        letters.indexOf("m") >= 0 && letters.indexOf("H") + letters.indexOf("h") == -2;
    if (month < 0 || letters.indexOf("y") < 0 || halfDayUnsaid || minutesAlone) {
      throw refusal(pattern);
    }
    if (day < 0) {
      builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
    } else if (letters.indexOf("y") > day) {
      dayFirst |= day < month;
      monthFirst |= month < day;
    }
    digitsAlone |= pattern.matches("[yYuMdDHms]+(\\.[yYuMdDHms]+)?");
    return builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
  }

  private static boolean isField(String pattern, int index) {
    return index >= 0
        && index < pattern.length()
        && "yYuMdDHhms".indexOf(pattern.charAt(index)) >= 0;
  }

  private static void appendField(
      DateTimeFormatterBuilder builder, char letter, int count, boolean touches) {
    if (letter == 'y' && count == 2) {
      builder.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR);
    } else if (letter == 'y') {
      builder.appendValue(ChronoField.YEAR, 4, 4, SignStyle.NOT_NEGATIVE);
    } else if (letter == 'S') {
      builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false);
    } else if ("MdHhmsaEXxZ".indexOf(letter) >= 0) {
      // A spreadsheet drops leading zeros, so dd also reads one digit.
      boolean lenient = count == 2 && !touches && "MdHh".indexOf(letter) >= 0;
      builder.appendPattern(String.valueOf(letter).repeat(lenient ? 1 : count));
    } else {
      throw new IllegalArgumentException("no such field: " + letter);
    }
  }

  private static TenonException refusal(String pattern) {
    return Problem.of("date_format " + Wording.quoted(pattern) + " is not a pattern for a date")
        .withHint(
            "write it like dd/MM/yyyy or M/d/yy h:mm a: MM is the month and mm the minute;"
                + " HH is the hour, or hh with a for AM and PM")
        .exception();
  }
}
