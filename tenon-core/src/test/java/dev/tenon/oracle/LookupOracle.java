package dev.tenon.oracle;

import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A lookup that goes through the whole reference for each row. */
final class LookupOracle {
  private static final Map<String, String> SECONDS =
      Map.of("1s", "1", "12h", "43200", "2d", "172800");

  private final Trial trial;
  private final Sheet events;
  private final Sheet reference;
  private final KeyRule rule;
  private final boolean timed;
  private final boolean seesAll;
  private final String window;
  private final String direction;
  private final String time;
  private final Map<String, Reduction> reductions = new LinkedHashMap<>();
  private final Map<String, String> plainColumns = new LinkedHashMap<>();

  LookupOracle(Dice dice, Trial trial) {
    this.trial = trial;
    events = trial.input("a", dice.table("a"));
    reference = trial.input("b", dice.table("b"));
    trial.option("lookup", "b");
    trial.option("from", "a");
    time = trial.option("time", dice.pick("", "at", "at", "at", "amount", "amount"));
    timed = !time.isEmpty();
    boolean keyed = !timed || dice.chance(80);
    rule = keyed ? KeyRule.choose(dice, trial) : new KeyRule(List.of(), "", false, "");
    trial.option("on", rule.columns());
    seesAll = !timed || trial.option("full_history", dice.chance(20));
    List<String> windows =
        time.equals("at")
            ? List.of("", "", "1s", "12h", "2d")
            : List.of("", "", "0", "0.1", "1", "2.35", "7", "14");
    window = seesAll ? "" : trial.option("window", dice.pick(windows));
    direction = seesAll ? "" : trial.option("direction", dice.pick("", "forward", "nearest"));
    if (dice.chance(75)) {
      chooseColumns(dice);
    } else {
      List<String> left = Sheet.concat(rule.columns(), timed ? List.of(time) : List.of());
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
    rule.checkAcross(event, events.rows(), reference.rows(), trial);
    partners.forEach(partner -> rule.checkPlaceholder(partner, trial));
    List<Map<String, String>> seen = seenBy(event);
    Map<String, String> row = new HashMap<>(event);
    reductions.forEach((name, reduction) -> row.put(name, reduction.of(seen)));
    plainColumns.forEach(
        (name, column) ->
            row.put(name, valueOf(Sheet.column(timed ? closest(seen, event) : seen, column))));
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
    return partners.stream()
        .filter(row -> seesAll || inWindow(row, event))
        .sorted(Comparator.comparing(this::point, Comparator.nullsFirst(Comparator.naturalOrder())))
        .toList();
  }

  /** The rows seen, up to the one whose values are taken. */
  private List<Map<String, String>> closest(
      List<Map<String, String>> seen, Map<String, String> event) {
    if (direction.isEmpty() || seen.isEmpty()) {
      return seen;
    }
    int best = 0;
    for (int row = 1; row < seen.size() && direction.equals("nearest"); row++) {
      BigDecimal age = age(seen.get(row), event);
      int further = age.abs().compareTo(age(seen.get(best), event).abs());
      if (further < 0 || (further == 0 && age.signum() >= 0)) {
        best = row;
      }
    }
    return seen.subList(0, best + 1);
  }

  private boolean inWindow(Map<String, String> row, Map<String, String> event) {
    if (point(row) == null || point(event) == null) {
      return false;
    }
    BigDecimal age = age(row, event);
    boolean wrongWay =
        direction.isEmpty() ? age.signum() < 0 : direction.equals("forward") && age.signum() > 0;
    return !wrongWay
        && (window.isEmpty()
            || age.abs().compareTo(new BigDecimal(SECONDS.getOrDefault(window, window))) <= 0);
  }

  private BigDecimal age(Map<String, String> row, Map<String, String> event) {
    return point(event).subtract(point(row));
  }

  /** A number, or a moment in seconds; null for a blank. */
  private BigDecimal point(Map<String, String> row) {
    String cell = row.get(time);
    if (cell.isEmpty()) {
      return null;
    }
    return Values.isNumber(cell)
        ? new BigDecimal(cell)
        : BigDecimal.valueOf(Values.moment(cell).toEpochSecond(ZoneOffset.UTC));
  }
}
