package dev.tenon.format.csv;

import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.DatePattern;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Spells dates and timestamps in a {@code date_format}, if they then read back the same.
 *
 * <pre>
 * dd.MM.yyyy        2024-01-31 09:05:07   31.01.2024 09:05:07   the time follows as it is
 * dd.MM.yyyy HH:mm  2024-01-31 09:05:07   none: the seconds would be lost
 * dd.MM.yy          1931-01-31            none: it would be read as 2031
 * </pre>
 */
final class DateSpeller {
  private static final int DAY_LENGTH = "2024-01-31".length();

  private final DatePattern pattern;
  private final DateTimeFormatter formatter;

  DateSpeller(String format) {
    try {
      pattern = new DatePattern(format.strip());
    } catch (IllegalArgumentException e) {
      throw Problem.of("dates cannot be written as " + Wording.quoted(format))
          .exception("use yyyy, MM, dd, HH, mm and ss, as in dd.MM.yyyy; other letters go in ' '");
    }
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder();
    for (DatePattern.Piece piece : pattern.pieces()) {
      DatePattern.Part part = piece.part();
      if (part == null) {
        builder.appendLiteral(piece.text());
      } else {
        builder.appendPattern(piece.text().matches("S{1,9}") ? piece.text() : part.letters());
      }
    }
    formatter = builder.toFormatter(Locale.ENGLISH);
  }

  /** Null if the format cannot hold all of the cell, which is spelled as its kind says. */
  @Nullable String spell(String cell) {
    String clock = cell.length() > DAY_LENGTH ? cell.substring(DAY_LENGTH + 1) : "";
    try {
      LocalDate day = LocalDate.parse(cell.substring(0, Math.min(DAY_LENGTH, cell.length())));
      if (clock.isEmpty() || !pattern.hasTime()) {
        String spelled = spell(day.atStartOfDay(), null);
        return spelled == null || clock.isEmpty() ? spelled : spelled + " " + clock;
      }
      int end = 0;
      while (end < clock.length() && "0123456789:.".indexOf(clock.charAt(end)) >= 0) {
        end++;
      }
      String offset = clock.substring(end).strip().toUpperCase(Locale.ROOT);
      return spell(
          day.atTime(LocalTime.parse(clock.substring(0, end))),
          offset.isEmpty() ? null : ZoneOffset.of(offset));
    } catch (DateTimeException e) {
      return null;
    }
  }

  private @Nullable String spell(LocalDateTime time, @Nullable ZoneOffset offset) {
    String text = formatter.format(offset == null ? time : time.atOffset(offset));
    return new DatePattern.Reading(time, offset).equals(pattern.read(text, 9)) ? text : null;
  }
}
