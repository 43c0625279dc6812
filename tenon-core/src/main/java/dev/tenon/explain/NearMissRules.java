package dev.tenon.explain;

import dev.tenon.explain.NearMissRule.Change;
import dev.tenon.expr.DateTimes.Period;
import dev.tenon.ledger.Findings.Mend.Conversion;
import dev.tenon.problem.Wording;
import dev.tenon.step.lineage.DistinctKeys;
import dev.tenon.value.KeyFolding;
import dev.tenon.value.Kind;
import dev.tenon.yaml.Option;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The ways in which a step's keys can almost meet, the surest first. */
final class NearMissRules {
  private final DistinctKeys keys;
  private final List<NearMissRule> all = new ArrayList<>();

  NearMissRules(DistinctKeys keys) {
    this.keys = keys;
  }

  /** Takes the period within which the inputs' dates would meet, if their frequencies show one. */
  List<NearMissRule> all(Optional<Period> shared) {
    List<Integer> dates = parts(Kind::isTemporal);
    List<Integer> others = parts(kind -> kind != Kind.EMPTY && !kind.isTemporal());
    if (keys.exact() && !others.isEmpty()) {
      all.add(
          NearMissRule.sameAfter("case, spaces or zeros", others, KeyFolding::fold)
              .mendedBy(Change.ofOption("match", "loose"), KeyFolding::fold));
    }
    if (keys.period() == null && !dates.isEmpty()) {
      // The option takes in all of a join's dates.
      List<List<Integer>> changed =
          keys.takesPeriod() ? List.of(dates) : dates.stream().map(List::of).toList();
      changed.forEach(parts -> addDates(parts, shared));
    }
    parts(kind -> kind == Kind.TEXT).forEach(this::addText);
    return all;
  }

  private void addDates(List<Integer> parts, Optional<Period> shared) {
    // With too few dates to tell, the usual case is the start of a month against its end.
    for (Period period : new LinkedHashSet<>(List.of(Period.DAY, shared.orElse(Period.MONTH)))) {
      String word = Option.word(period);
      UnaryOperator<String> start = text -> KeyForms.start(period, text);
      Change change =
          keys.takesPeriod()
              ? Change.ofOption("period", word)
              : inEach("startOf('" + word + "', ", parts.get(0), ")");
      NearMissRule within =
          NearMissRule.sameAfter("the same " + word, parts, start).mendedBy(change, start);
      all.add(
          period == Period.DAY || shared.isPresent()
              ? within
              : within.onlyIf(
                  (one, other) -> KeyForms.isMonthEdge(one) && KeyForms.isMonthEdge(other)));
    }
  }

  private void addText(int part) {
    List<Integer> parts = List.of(part);
    all.add(
        NearMissRule.sameAfter("punctuation", parts, text -> KeyForms.bare(KeyFolding.fold(text)))
            .onlyIf(KeyForms::haveSameDigitGroups)
            .mendedBy(
                inEach("regexReplace(", part, ", '[^\\pL\\pN]', '')"),
                compared(KeyForms::lettersAndDigits)));
    all.add(
        NearMissRule.sameAfter("accents", parts, KeyForms::plain)
            .mendedBy(inEach("withoutAccents(", part, ")"), compared(KeyForms::withoutAccents)));
    all.add(
        NearMissRule.sameAfter(
                "accents and punctuation", parts, text -> KeyForms.bare(KeyForms.plain(text)))
            .onlyIf(KeyForms::haveSameDigitGroups));
    all.add(
        NearMissRule.sameAfter("a prefix", parts, KeyForms::number)
            .onlyIf((one, other) -> KeyForms.isPrefixed(one) != KeyForms.isPrefixed(other))
            .mendedBy(inEach("regexExtract(", part, ", '\\d+$')"), compared(KeyForms::lastDigits)));
    all.add(new NearMissRule("a typo", parts, KeyForms::withTypos, KeyForms::isTypo, true, null));
    all.add(
        new NearMissRule(
            "one is a prefix of the other",
            parts,
            text -> List.of(KeyForms.bare(KeyForms.plain(text)), KeyForms.withoutLastWord(text)),
            (one, other) -> KeyForms.addsAWord(one, other) || KeyForms.addsAWord(other, one),
            true,
            null));
  }

  private UnaryOperator<String> compared(UnaryOperator<String> function) {
    return keys.exact() ? function : text -> KeyFolding.fold(function.apply(text));
  }

  /** Those that are of such a kind in any input. */
  private List<Integer> parts(Predicate<Kind> kinds) {
    return IntStream.range(0, keys.sides().get(0).columns().size())
        .filter(
            part ->
                keys.sides().stream()
                    .anyMatch(side -> kinds.test(side.columns().get(part).type().kind())))
        .boxed()
        .toList();
  }

  private Change inEach(String before, int part, String after) {
    List<Conversion> conversions = new ArrayList<>();
    for (DistinctKeys.Side side : keys.sides()) {
      String column = side.columns().get(part).name();
      conversions.add(
          new Conversion(side.input(), column, before + Wording.inExpression(column) + after));
    }
    return new Change(
        "each input's key set to " + conversions.get(0).expression(), Map.of(), conversions);
  }
}
