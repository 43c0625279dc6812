package dev.tenon.oracle;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A join by nested loops. */
final class JoinOracle {
  private static final List<String> SHARED = List.of("at", "amount", "word");

  private final Trial trial;
  private final Sheet left;
  private final Sheet right;
  private final KeyRule rule;
  private final String how;
  private final String expect;
  private final Map<String, String> preferred = new LinkedHashMap<>();

  JoinOracle(Dice dice, Trial trial) {
    this.trial = trial;
    left = trial.input("a", dice.table("a"));
    right = trial.input("b", dice.table("b"));
    trial.option("join", List.of("a", "b"));
    trial.option("on", dice.keys());
    KeyRule plain = KeyRule.choose(dice, trial);
    boolean periodic =
        dice.keysAreDates() && !Values.filled(Sheet.column(left.rows(), "key")).isEmpty();
    rule =
        periodic
            ? plain.within(
                trial.option("period", dice.pick("", "week", "month", "quarter", "year")))
            : plain;
    how = trial.option("how", dice.pick("", "inner", "right", "outer"));
    expect =
        trial.option(
            "expect",
            dice.chance(50)
                ? "many-to-many"
                : dice.pick("", "", "one-to-one", "one-to-many", "many-to-one"));
    if (dice.chance(25)) {
      // Not the times: a date beside timestamps would be written as one.
      preferred.put("amount", dice.pick("a", "b"));
      preferred.put("word", dice.pick("a", "b"));
      trial.option("prefer", preferred);
    }
  }

  void predict() {
    List<Map<String, String>> rows = new ArrayList<>();
    for (Map<String, String> row : left.rows()) {
      List<Map<String, String>> partners = rule.partners(row, right.rows());
      partners.forEach(partner -> rows.add(joined(row, partner)));
      if (!partners.isEmpty()) {
        check(rule.partners(row, left.rows()), partners);
      } else if (how.isEmpty() || how.equals("outer")) {
        rows.add(joined(row, Map.of()));
      }
    }
    if (how.equals("right") || how.equals("outer")) {
      unmatched(right, left).rows().forEach(row -> rows.add(joined(Map.of(), row)));
    }
    List<String> added =
        right.columnsBut(Sheet.concat(rule.columns(), List.copyOf(preferred.keySet()))).stream()
            .map(column -> SHARED.contains(column) ? column + "_b" : column)
            .toList();
    trial.gives(new Sheet(Sheet.concat(left.columns(), added), rows));
    account("a", left, right);
    account("b", right, left);
  }

  private void check(List<Map<String, String>> lefts, List<Map<String, String>> rights) {
    rule.checkSpellings(lefts, trial);
    rule.checkSpellings(rights, trial);
    rule.checkPlaceholder(lefts.get(0), trial);
    rule.checkAcross(lefts.get(0), left.rows(), right.rows(), trial);
    trial.stopsIf(expect.isEmpty() && lefts.size() > 1 && rights.size() > 1, "many-to-many");
    trial.stopsIf(expect.startsWith("one") && lefts.size() > 1, expect);
    trial.stopsIf(expect.endsWith("one") && rights.size() > 1, expect);
  }

  private Map<String, String> joined(Map<String, String> one, Map<String, String> other) {
    Map<String, String> row = new HashMap<>(one);
    other.forEach(
        (column, cell) -> row.putIfAbsent(SHARED.contains(column) ? column + "_b" : column, cell));
    preferred.forEach(
        (column, winner) -> {
          List<String> both = List.of(column, column + "_b", column);
          List<String> inOrder = both.subList(winner.equals("a") ? 0 : 1, 3);
          row.put(column, Values.firstFilled(Sheet.cells(row, inOrder)));
        });
    return row;
  }

  private Sheet unmatched(Sheet input, Sheet other) {
    return input.where(row -> rule.partners(row, other.rows()).isEmpty());
  }

  private void account(String name, Sheet input, Sheet other) {
    Sheet unmatched = unmatched(input, other);
    trial.givesSide("unmatched." + name, unmatched);
    trial.counts(name, "matched", input.rows().size() - unmatched.rows().size());
    trial.counts(name, "blankKey", input.where(rule::isBlank).rows().size());
    trial.counts(name, "duplicates", 0);
    if (rule.period().isEmpty()) {
      trial.counts(name, "loose", input.where(row -> isLoose(row, other)).rows().size());
    }
  }

  private boolean isLoose(Map<String, String> row, Sheet other) {
    List<Map<String, String>> partners = rule.partners(row, other.rows());
    return !partners.isEmpty()
        && partners.stream().map(rule::spelling).noneMatch(rule.spelling(row)::equals);
  }
}
