package dev.tenon.explain;

import dev.tenon.expr.DateTimes.Period;
import dev.tenon.problem.Suggestions;
import dev.tenon.value.KeyFolding;
import java.text.Normalizer;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Simpler forms of one part of a key, by which near misses are found. They go further than {@link
 * KeyFolding}: "Müller-Lüdenscheidt" also has the form "mullerludenscheidt".
 *
 * <p>Two unmatched keys are candidates if they share a form, so no key is compared with all others.
 * An empty form meets nothing.
 */
final class KeyForms {
  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]");
  private static final Pattern GRADE = Pattern.compile("\\p{L}{1,3}[-+#]+");
  private static final Pattern MARKS = Pattern.compile("\\p{Mn}");
  private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,100}(\\.\\d{0,100})?");
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern PREFIXED = Pattern.compile("\\D*+0*(\\d+)");
  private static final Pattern LONG_WORD =
      Pattern.compile("(?<![\\p{L}\\p{N}])\\p{L}{4,}+(?!\\p{N})");
  private static final int SHORTEST_TYPO = 5;
  private static final int LONGEST_KEY = 120;

  private KeyForms() {}

  static String lettersAndDigits(String text) {
    return PUNCTUATION.matcher(text).replaceAll("");
  }

  /** A number's point and sign are not mere punctuation, nor the end of "A+", "O-" or "C#". */
  static String bare(String text) {
    return NUMBER.matcher(text).matches() || GRADE.matcher(text).matches()
        ? text
        : lettersAndDigits(text);
  }

  /** "1-23" is not "12-3", though either may be "123". */
  static boolean haveSameDigitGroups(String one, String other) {
    List<String> own = DIGITS.matcher(one).results().map(MatchResult::group).toList();
    List<String> others = DIGITS.matcher(other).results().map(MatchResult::group).toList();
    return own.size() != others.size() || own.equals(others);
  }

  static String withoutAccents(String text) {
    return MARKS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll("");
  }

  static String plain(String text) {
    return withoutAccents(KeyFolding.fold(text));
  }

  /** The number that stands alone, or after a prefix. */
  static String number(String text) {
    Matcher prefixed = PREFIXED.matcher(text.strip());
    return text.length() <= LONGEST_KEY && prefixed.matches() ? prefixed.group(1) : "";
  }

  static boolean isPrefixed(String text) {
    return text.codePoints().anyMatch(c -> Character.isLetter(c) || c == '#');
  }

  static String lastDigits(String text) {
    int start = text.length();
    while (start > 0 && text.charAt(start - 1) >= '0' && text.charAt(start - 1) <= '9') {
      start--;
    }
    return text.substring(start);
  }

  /**
   * Only the later letters of longer words can be typos: "Unit 12" is not "Unit 13", "Lot A" not
   * "Lot B", "N3ALAA" not "N3AMAA", and "Gambia" not "Zambia".
   */
  static List<String> withTypos(String spelled) {
    String text = plain(spelled);
    if (text.length() < SHORTEST_TYPO || text.length() > LONGEST_KEY) {
      return List.of();
    }
    List<String> forms = new ArrayList<>(List.of(text));
    for (Matcher word = LONG_WORD.matcher(text); word.find(); ) {
      for (int at = word.start() + 1; at < word.end(); at++) {
        forms.add(text.substring(0, at).concat(text.substring(at + 1)));
      }
    }
    return forms;
  }

  static boolean isTypo(String one, String other) {
    return Suggestions.distance(plain(one), plain(other)) == 1;
  }

  static String withoutLastWord(String spelled) {
    String text = plain(spelled);
    int space = text.lastIndexOf(' ');
    boolean droppable = space >= 4 && text.substring(space).chars().noneMatch(Character::isDigit);
    return droppable ? bare(text.substring(0, space)) : "";
  }

  static boolean addsAWord(String longer, String shorter) {
    return withoutLastWord(longer).equals(bare(plain(shorter)));
  }

  private static Optional<LocalDate> day(String text) {
    try {
      return Optional.of(LocalDate.parse(text.substring(0, Math.min(10, text.length()))));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  static boolean isMonthEdge(String text) {
    return day(text)
        .filter(day -> day.getDayOfMonth() == 1 || day.getDayOfMonth() == day.lengthOfMonth())
        .isPresent();
  }

  static String start(Period period, String text) {
    return day(text)
        .map(
            day ->
                switch (period) {
                  case DAY -> day;
                  case WEEK -> day.with(DayOfWeek.MONDAY);
                  case MONTH -> day.withDayOfMonth(1);
                  case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
                  case YEAR -> day.withDayOfYear(1);
                })
        .map(LocalDate::toString)
        .orElse("");
  }
}
