package dev.tenon.value;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A pattern such as {@code dd/MM/yyyy}, and what text fits it, for {@code date_format}, {@code
 * toDate} and {@code formatDate}.
 *
 * <p>A spreadsheet drops leading zeros, so a number may lack its own where a separator shows its
 * end. Where numbers touch, they need all their digits, unless the pattern says that the first is
 * short.
 *
 * <pre>
 * dd/MM/yyyy   reads 01/02/2024 and 1/2/2024, but not 1/2/24
 * yyyyMMdd     reads 20240111, but not 2024111
 * dMMyyyy      reads 01022024 and 1022024
 * yyyy'Q'Q     reads 2024Q3, as the first of July
 * </pre>
 *
 * <p>Names are English, in any case. A weekday is not checked. Two-digit years are 1950 to 2049.
 * DuckDB tests text against {@link #shapes} before it reads it, and the examples in {@code
 * src/test/rules/dates.tsv} hold both engines to {@link #read}.
 */
public final class DatePattern {
  private static final Pattern PIECE = Pattern.compile("'([^']*)'|([A-SU-Za-z])\\2*+|[^']|'");

  /** The English names, with bars between. */
  public static final String MONTHS =
      "january|february|march|april|may|june|july|august|september|october|november|december";

  private static final String SHORT_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
  private static final String ONE_OR_TWO = "\\d{1,2}";

  /** What a run of letters stands for. */
  public enum Part {
    YEAR("yyyy", "y|y{3,}", "\\d{4}"),
    SHORT_YEAR("yy", "", "\\d{2}"),
    QUARTER("Q", "", "\\d"),
    MONTH_NAME("MMMM", "", "(?i:" + MONTHS + ")"),
    SHORT_MONTH_NAME("MMM", "", "(?i:" + SHORT_MONTHS + ")"),
    PADDED_MONTH("MM", "", ONE_OR_TWO),
    MONTH("M", "", ONE_OR_TWO),
    PADDED_DAY("dd", "", ONE_OR_TWO),
    DAY("d", "", ONE_OR_TWO),
    WEEKDAY("EEEE", "", "(?i:(?:mon|tues|wednes|thurs|fri|satur|sun)day)"),
    SHORT_WEEKDAY("EEE", "EE?", "(?i:mon|tue|wed|thu|fri|sat|sun)"),
    PADDED_HOUR("HH", "", ONE_OR_TWO),
    HOUR("H", "", ONE_OR_TWO),
    PADDED_HOUR_OF_12("hh", "", ONE_OR_TWO),
    HOUR_OF_12("h", "", ONE_OR_TWO),
    MINUTE("mm", "m", ONE_OR_TWO),
    SECOND("ss", "s", ONE_OR_TWO),
    MICROSECONDS("SSSSSS", "", "\\d{1,9}"),
    MILLISECONDS("SSS", "S+", "\\d{1,9}"),
    AM_OR_PM("a", "", "(?i:am|pm)"),
    OFFSET("XXX", "[XxZ]+", "(?:[Zz]|[+-]\\d\\d(?::?\\d\\d){0,2})");

    private final String letters;
    private final Pattern spellings;
    private final String shape;

    Part(String letters, String otherSpellings, String shape) {
      this.letters = letters;
      this.spellings = Pattern.compile(letters + "|" + otherSpellings);
      this.shape = shape;
    }

    /** The usual way to write it, which is the only one that says how to print it. */
    public String letters() {
      return letters;
    }
  }

  /** A part of a date with its letters, or else text that stands for itself. */
  public record Piece(@Nullable Part part, String text) {}

  /** What some text says; a pattern without hours gives midnight. */
  public record Reading(LocalDateTime time, @Nullable ZoneOffset offset) {}

  private final List<Piece> pieces = new ArrayList<>();
  private final Pattern regex;
  private final boolean hasTime;

  /**
   * Takes a pattern apart.
   *
   * @throws IllegalArgumentException whose message is the letters that stand for nothing
   */
  public DatePattern(String pattern) {
    for (Matcher piece = PIECE.matcher(pattern); piece.find(); ) {
      String text = piece.group(1) == null ? piece.group() : piece.group(1);
      boolean literal = piece.group(2) == null && !text.equals("'");
      pieces.add(literal ? new Piece(null, text.isEmpty() ? "'" : text) : named(text));
    }
    if (indexOf('Q') >= 0 && (indexOf('M') >= 0 || indexOf('d') >= 0)) {
      throw new IllegalArgumentException("Q");
    }
    regex = Pattern.compile("(" + String.join(")(", shapes()) + ")");
    hasTime = indexOf('H') >= 0 || indexOf('h') >= 0;
  }

  private static Piece named(String typed) {
    // People type YYYY and DD, and never mean week years or days of the year.
    String letters = typed.replace('Y', 'y').replace('u', 'y').replace('D', 'd');
    return Arrays.stream(Part.values())
        .filter(part -> part.spellings.matcher(letters).matches())
        .map(part -> new Piece(part, letters))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(typed));
  }

  public List<Piece> pieces() {
    return List.copyOf(pieces);
  }

  /** The place among the pieces of the first part that is written with this letter, or -1. */
  public int indexOf(char letter) {
    return pieces.stream()
        .map(piece -> piece.part() == null ? ' ' : piece.part().letters.charAt(0))
        .toList()
        .indexOf(letter);
  }

  public boolean hasShortYear() {
    return pieces.stream().anyMatch(piece -> piece.part() == Part.SHORT_YEAR);
  }

  public boolean hasTime() {
    return hasTime;
  }

  /** For each piece, a regular expression without groups that Java and DuckDB read alike. */
  public List<String> shapes() {
    List<String> shapes = new ArrayList<>();
    for (int at = 0; at < pieces.size(); at++) {
      Piece piece = pieces.get(at);
      if (piece.part() == null) {
        shapes.add(piece.text().replaceAll("\\p{Punct}", "\\\\$0").replaceAll("\\s+", " +"));
        if (at > 0 && pieces.get(at - 1).text().endsWith(" ")) {
          shapes.set(at, shapes.get(at).replaceFirst("^ \\+", ""));
        }
      } else {
        boolean touches = (isNumber(at - 1) || isNumber(at + 1)) && !isShortStart(at);
        shapes.add(touches ? piece.part().shape.replace(ONE_OR_TWO, "\\d{2}") : piece.part().shape);
      }
    }
    return shapes;
  }

  /** Whether this piece touches the next and may still have one digit, as d may in dMMyyyy. */
  public boolean isShortStart(int at) {
    return !isNumber(at - 1)
        && isNumber(at + 1)
        && pieces.get(at).text().matches("[MdHh]")
        && isNumber(at)
        && !pieces.get(at + 1).text().matches("[MdHh]");
  }

  private boolean isNumber(int at) {
    Part part = at < 0 || at >= pieces.size() ? null : pieces.get(at).part();
    return part != null && part.shape.startsWith("\\d");
  }

  /** Null if the text does not fit, has a longer fraction of a second, or names no real day. */
  public @Nullable Reading read(String text, int fractionDigits) {
    Matcher found = regex.matcher(text);
    try {
      return found.matches() ? reading(found, fractionDigits) : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  private @Nullable Reading reading(Matcher found, int fractionDigits) {
    // The year, month, day, hour, minute, second and nanosecond.
    int[] fields = {1900, 1, 1, 0, 0, 0, 0};
    int noon = -1;
    boolean fits = true;
    ZoneOffset offset = null;
    for (int at = 0; at < pieces.size(); at++) {
      Part part = pieces.get(at).part();
      if (part == null) {
        continue;
      }
      String text = found.group(at + 1).toLowerCase(Locale.ROOT);
      int number = isNumber(at) ? Integer.parseInt(text) : 0;
      switch (part) {
        case SHORT_YEAR -> fields[0] = 1950 + (number + 50) % 100;
        case QUARTER -> fields[1] = 3 * number - 2;
        case MONTH_NAME, SHORT_MONTH_NAME ->
            fields[1] = SHORT_MONTHS.indexOf(text.substring(0, 3)) / 4 + 1;
        case HOUR_OF_12, PADDED_HOUR_OF_12 -> {
          fields[3] = number;
          fits &= number >= 1 && number <= 12;
        }
        case MILLISECONDS, MICROSECONDS -> {
          fields[6] = Integer.parseInt(text + "0".repeat(9 - text.length()));
          fits &= text.length() <= fractionDigits;
        }
        case AM_OR_PM -> noon = text.equals("pm") ? 12 : 0;
        case OFFSET -> offset = ZoneOffset.of(text.toUpperCase(Locale.ROOT));
        case WEEKDAY, SHORT_WEEKDAY -> {}
        default -> fields["yMdHms".indexOf(part.letters.charAt(0))] = number;
      }
    }
    int hour = noon < 0 ? fields[3] : fields[3] % 12 + noon;
    LocalDateTime time =
        LocalDateTime.of(fields[0], fields[1], fields[2], hour, fields[4], fields[5], fields[6]);
    return fits && (noon < 0 || fields[3] <= 12) ? new Reading(time, offset) : null;
  }
}
