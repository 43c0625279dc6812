package dev.tenon.explain;

import dev.tenon.explain.NearMisses.Key;
import dev.tenon.expr.Moments.Period;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import dev.tenon.step.KeyLists;
import dev.tenon.value.Column;
import dev.tenon.value.Kind;
import dev.tenon.yaml.Option;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ways in which a step's keys can almost meet, the surest first. */
final class Likenesses {
  private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");
  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]");
  private static final Pattern MARKS = Pattern.compile("\\p{Mn}");
  private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,100}(\\.\\d{0,100})?");
  private static final Pattern PREFIXED = Pattern.compile("(\\D*)0*(\\d+)");
  private static final Pattern LONG_WORD = Pattern.compile("\\p{L}{4,}");
  private static final int SHORTEST_TYPO = 5;
  private static final int LONGEST_KEY = 120;

  private final KeyLists keys;

  Likenesses(KeyLists keys) {
    this.keys = keys;
  }

  List<Likeness> all(Optional<Period> shared) {
    List<Likeness> all = new ArrayList<>();
    if (keys.exact()) {
      all.add(
          same(
              "case, spaces or zeros",
              "match: loose",
              kind -> !kind.isTemporal(),
              Likenesses::loose));
    }
    firstColumn(Kind::isTemporal)
        .filter(column -> keys.period() == null)
        .ifPresent(column -> addDates(all, column, shared));
    firstColumn(kind -> kind == Kind.TEXT).ifPresent(column -> addText(all, column));
    return all;
  }

  private void addDates(List<Likeness> all, String column, Optional<Period> shared) {
    // With too few dates to tell, the usual case is the start of a month against its end.
    for (Period period : new LinkedHashSet<>(List.of(Period.DAY, shared.orElse(Period.MONTH)))) {
      String word = Option.word(period);
      String mend =
          keys.takesPeriod()
              ? "period: " + word
              : inEach("startOf('" + word + "', " + column + ")");
      Likeness within =
          same("the same " + word, mend, Kind::isTemporal, text -> start(period, text));
      all.add(
          period == Period.DAY || shared.isPresent()
              ? within
              : new Likeness(
                  within.reason(),
                  mend,
                  within.forms(),
                  (one, other) -> isMonthEdge(one) && isMonthEdge(other)));
    }
  }

  private void addText(List<Likeness> all, String column) {
    Predicate<Kind> text = kind -> kind == Kind.TEXT;
    all.add(
        same(
            "punctuation",
            inEach("regexReplace(" + column + ", '[^\\pL\\pN]', '')"),
            text,
            part -> bare(loose(part))));
    all.add(
        same(
            "accents", inEach("withoutAccents(" + column + ")"), text, part -> plain(loose(part))));
    Likeness both = same("accents and punctuation", null, text, part -> bare(plain(loose(part))));
    all.add(both);
    Likeness digits =
        same("a prefix", inEach("regexExtract(" + column + ", '\\d+$')"), text, Likenesses::digits);
    all.add(
        new Likeness(
            digits.reason(),
            digits.mend(),
            digits.forms(),
            (one, other) -> isPrefixed(one) != isPrefixed(other)));
    Function<Key, String> whole = key -> form(key, text, part -> plain(loose(part)));
    all.add(
        new Likeness(
            "a typo",
            null,
            key -> withTypos(whole.apply(key)),
            (one, other) -> Suggestions.distance(whole.apply(one), whole.apply(other)) == 1));
    all.add(
        new Likeness(
            "one is a prefix of the other",
            null,
            key -> List.of(bare(whole.apply(key)), bare(withoutLastWord(whole.apply(key)))),
            (one, other) ->
                bare(whole.apply(one)).equals(bare(withoutLastWord(whole.apply(other))))
                    || bare(whole.apply(other)).equals(bare(withoutLastWord(whole.apply(one))))));
  }

  /** Keys are alike if this change to their parts of these kinds makes them equal. */
  private Likeness same(
      String reason, @Nullable String mend, Predicate<Kind> kinds, UnaryOperator<String> change) {
    return new Likeness(
        reason, mend, key -> List.of(form(key, kinds, change)), (one, other) -> true);
  }

  private String form(Key key, Predicate<Kind> kinds, UnaryOperator<String> change) {
    StringJoiner form = new StringJoiner("\u001f");
    for (int part = 0; part < key.spelled.size(); part++) {
      String changed = isOf(part, kinds) ? change.apply(key.spelled.get(part)) : "";
      form.add(changed.isEmpty() ? key.folded.get(part) : changed);
    }
    return form.toString();
  }

  private boolean isOf(int part, Predicate<Kind> kinds) {
    for (KeyLists.Side side : keys.sides()) {
      if (kinds.test(side.columns().get(part).type().kind())) {
        return true;
      }
    }
    return false;
  }

  private Optional<String> firstColumn(Predicate<Kind> kinds) {
    List<Column> columns = keys.sides().get(0).columns();
    return IntStream.range(0, columns.size())
        .filter(part -> isOf(part, kinds))
        .mapToObj(part -> Wording.inExpression(columns.get(part).name()))
        .findFirst();
  }

  private static String inEach(String expression) {
    return "keys set to " + expression + " in each input";
  }

  private static String loose(String text) {
    String tidy =
        SPACES.matcher(Normalizer.normalize(text, Normalizer.Form.NFC)).replaceAll(" ").strip();
    return NUMBER.matcher(tidy).matches()
        ? new BigDecimal(tidy).stripTrailingZeros().toPlainString()
        : tidy.toLowerCase(Locale.ROOT);
  }

  /** In a number, the point and the sign are not mere punctuation. */
  private static String bare(String text) {
    return NUMBER.matcher(text).matches() ? text : PUNCTUATION.matcher(text).replaceAll("");
  }

  private static String plain(String text) {
    return MARKS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll("");
  }

  private static String digits(String text) {
    Matcher prefixed = PREFIXED.matcher(text.strip());
    return text.length() <= LONGEST_KEY && prefixed.matches() ? prefixed.group(2) : loose(text);
  }

  private static boolean isPrefixed(Key key) {
    return key.spelled.stream().anyMatch(part -> part.matches("(?s).*\\p{L}\\W*\\d+\\s*"));
  }

  /** Only letters of longer words can be typos: "Unit 12" is not "Unit 13", nor "Lot A" "Lot B". */
  private static List<String> withTypos(String text) {
    if (text.length() < SHORTEST_TYPO || text.length() > LONGEST_KEY) {
      return List.of();
    }
    List<String> forms = new ArrayList<>(List.of(text));
    for (Matcher word = LONG_WORD.matcher(text); word.find(); ) {
      for (int at = word.start(); at < word.end(); at++) {
        forms.add(text.substring(0, at).concat(text.substring(at + 1)));
      }
    }
    return forms;
  }

  private static String withoutLastWord(String text) {
    int space = text.lastIndexOf(' ');
    boolean droppable =
        space >= 4
            && text.substring(space).chars().noneMatch(c -> Character.isDigit(c) || c == 0x1f);
    return droppable ? text.substring(0, space) : text;
  }

  private static Optional<LocalDate> day(String text) {
    try {
      return Optional.of(LocalDate.parse(text.substring(0, Math.min(10, text.length()))));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  private static boolean isMonthEdge(Key key) {
    return key.spelled.stream()
        .flatMap(part -> day(part).stream())
        .anyMatch(day -> day.getDayOfMonth() == 1 || day.getDayOfMonth() == day.lengthOfMonth());
  }

  private static String start(Period period, String text) {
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
