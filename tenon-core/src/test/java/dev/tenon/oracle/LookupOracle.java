package dev.tenon.oracle;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A lookup that goes through the whole reference for each row. */
final class LookupOracle {
  private static final Map<String, Duration> WINDOWS =
      Map.of("1s", Duration.ofSeconds(1), "12h", Duration.ofHours(12), "2d", Duration.ofDays(2));

  private final Trial trial;
  private final Sheet events;
  private final Sheet reference;
  private final KeyRule rule;
  private final boolean timed;
  private final boolean seesAll;
  private final String window;
  private final Map<String, Reduction> reductions = new LinkedHashMap<>();
  private final Map<String, String> plainColumns = new LinkedHashMap<>();

  LookupOracle(Dice dice, Trial trial) {
    this.trial = trial;
    events = trial.input("a", dice.table("a"));
    reference = trial.input("b", dice.table("b"));
    trial.option("lookup", "b");
    trial.option("from", "a");
    timed = !trial.option("time", dice.pick("", "at", "at", "at")).isEmpty();
    boolean keyed = !timed || dice.chance(80);
    rule = keyed ? KeyRule.choose(dice, trial) : new KeyRule(List.of(), "", false, "");
    trial.option("on", rule.columns());
    seesAll = !timed || trial.option("full_history", dice.chance(20));
    window = seesAll ? "" : trial.option("window", dice.pick("", "", "1s", "12h", "2d"));
    if (dice.chance(75)) {
      chooseColumns(dice);
    } else {
      List<String> left = Sheet.concat(rule.columns(), timed ? List.of("at") : List.of());
      for (String column : reference.columnsBut(left)) {
        plainColumns.put(events.columns().contains(column) ? column + "_b" : column, column);
      }
    }
  }

  private void chooseColumns(Dice dice) {
    Map<String, String> columns = new LinkedHashMap<>();
    reductions.putAll(Reduction.choose(dice));
    reductions.forEach((name, reduction) -> columns.put(name, reduction.expression("")));
    reductions.put("seen", new Reduction("count", "b_row"));
    columns.put("seen", "count()");
    if (dice.chance(timed ? 60 : 20)) {
      plainColumns.put("latest", dice.pick("word", "amount"));
    }
    columns.putAll(plainColumns);
    trial.option("columns", columns);
  }

  void predict() {
    List<String> added =
        Sheet.concat(List.copyOf(reductions.keySet()), List.copyOf(plainColumns.keySet()));
    List<Map<String, String>> rows = events.rows().stream().map(this::enriched).toList();
    trial.gives(new Sheet(Sheet.concat(events.columns(), added), rows));
    Sheet unmatched = events.where(row -> seenBy(row).isEmpty());
    trial.givesSide("unmatched.a", unmatched);
    trial.counts("a", "matched", events.rows().size() - unmatched.rows().size());
    trial.counts("a", "blankKey", events.where(rule::isBlank).rows().size());
    trial.counts("b", "blankKey", reference.where(rule::isBlank).rows().size());
  }

  private Map<String, String> enriched(Map<String, String> event) {
    List<Map<String, String>> partners = rule.partners(event, reference.rows());
    rule.checkSpellings(partners, trial);
    partners.forEach(partner -> rule.checkPlaceholder(partner, trial));
    List<Map<String, String>> seen = seenBy(event);
    Map<String, String> row = new HashMap<>(event);
    reductions.forEach((name, reduction) -> row.put(name, reduction.of(seen)));
    plainColumns.forEach((name, column) -> row.put(name, valueOf(Sheet.column(seen, column))));
    return row;
  }

  private String valueOf(List<String> cells) {
    if (timed) {
      return cells.isEmpty() ? "" : cells.get(cells.size() - 1);
    }
    trial.stopsIf(Values.countDistinct(cells) > 1, "last");
    return Values.firstFilled(cells);
  }

  private List<Map<String, String>> seenBy(Map<String, String> event) {
    List<Map<String, String>> partners = rule.partners(event, reference.rows());
    if (!timed) {
      return partners;
    }
    // As text, times are in order, with the blanks first.
    return partners.stream()
        .filter(row -> seesAll || inWindow(row.get("at"), event.get("at")))
        .sorted(Comparator.comparing(row -> row.get("at")))
        .toList();
  }

  private boolean inWindow(String then, String now) {
    if (then.isEmpty() || now.isEmpty()) {
      return false;
    }
    Duration age = Duration.between(Values.moment(then), Values.moment(now));
    return !age.isNegative() && (window.isEmpty() || age.compareTo(WINDOWS.get(window)) <= 0);
  }
}
