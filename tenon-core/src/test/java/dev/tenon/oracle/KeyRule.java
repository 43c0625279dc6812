package dev.tenon.oracle;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** How a step compares keys. An option that is left out is empty. */
record KeyRule(List<String> columns, String match, boolean blanksMatch, String period) {

  static KeyRule choose(Dice dice, Trial trial) {
    String match = trial.option("match", dice.pick("", "", "loose", "exact"));
    String blanks = trial.option("blank_keys", dice.pick("", "", "", "match"));
    return new KeyRule(dice.keys(), match, !blanks.isEmpty(), "");
  }

  KeyRule within(String other) {
    return new KeyRule(columns, match, blanksMatch, other);
  }

  boolean isBlank(Map<String, String> row) {
    return !blanksMatch && spelling(row).contains("");
  }

  boolean same(Map<String, String> one, Map<String, String> other) {
    return !isBlank(one) && of(one).equals(of(other));
  }

  List<Map<String, String>> partners(Map<String, String> row, List<Map<String, String>> others) {
    return others.stream().filter(other -> same(row, other)).toList();
  }

  /** In order of first appearance, without the rows whose key is blank. */
  List<List<Map<String, String>>> groups(List<Map<String, String>> rows) {
    Map<List<String>, List<Map<String, String>>> groups = new LinkedHashMap<>();
    rows.stream()
        .filter(row -> !isBlank(row))
        .forEach(row -> groups.computeIfAbsent(of(row), unused -> new ArrayList<>()).add(row));
    return List.copyOf(groups.values());
  }

  Comparator<Map<String, String>> order() {
    Comparator<Map<String, String>> order = Comparator.comparingInt(unused -> 0);
    for (String column : columns) {
      order =
          order.thenComparing(row -> part(row.get(column)), (a, b) -> Values.compare(a, b, false));
    }
    // The contract leaves the order of 7 and 007 open, where they are two keys.
    return order.thenComparing(row -> String.join("\0", of(row)));
  }

  List<String> spelling(Map<String, String> row) {
    return Sheet.cells(row, columns);
  }

  /** For one input's rows with one key, which is about to be matched or fused. */
  void checkSpellings(List<Map<String, String>> group, Trial trial) {
    long spellings =
        group.stream()
            .map(row -> spelling(row).stream().map(KeyRule::tidy).toList())
            .distinct()
            .count();
    trial.stopsIf(match.isEmpty() && period.isEmpty() && spellings > 1, "match: loose");
  }

  /** For a key that is about to be matched, and all the rows of two inputs. */
  void checkAcross(
      Map<String, String> key,
      List<Map<String, String>> one,
      List<Map<String, String>> other,
      Trial trial) {
    for (String column : match.isEmpty() ? columns : List.<String>of()) {
      List<String> others = cells(other, column);
      boolean keepZeros =
          cells(one, column).stream()
              .anyMatch(cell -> cell.matches("[+-]?0\\d+(\\.\\d*)?") && others.contains(cell));
      for (String left : cells(partners(key, one), column)) {
        for (String right : cells(partners(key, other), column)) {
          boolean zeros = keepZeros && unpadded(left).equals(unpadded(right));
          trial.stopsIf(
              !left.equals(right) && (zeros || (isId(left) && isId(right))), "match: exact");
        }
      }
    }
  }

  private static List<String> cells(List<Map<String, String>> rows, String column) {
    return rows.stream().map(row -> tidy(row.get(column))).toList();
  }

  private static String unpadded(String cell) {
    return cell.replaceFirst("^([+-]?)0+(?=\\d)", "$1");
  }

  private static boolean isId(String cell) {
    return cell.matches("(?=.*[A-Z])(?=.*[a-z])(?=.*\\d)[^ @]*");
  }

  /** For a row that is about to be matched or fused. */
  void checkPlaceholder(Map<String, String> row, Trial trial) {
    trial.stopsIf(match.isEmpty() && spelling(row).contains("N/A"), "N/A");
  }

  private List<String> of(Map<String, String> row) {
    return spelling(row).stream().map(this::part).toList();
  }

  private String part(String cell) {
    if (!period.isEmpty() && Values.isMoment(cell)) {
      return startOfPeriod(Values.moment(cell).toLocalDate()).toString();
    }
    if (match.equals("exact") || Values.isMoment(cell)) {
      return cell;
    }
    return Values.byValue(tidy(cell)).toLowerCase(Locale.ROOT);
  }

  private LocalDate startOfPeriod(LocalDate day) {
    return switch (period) {
      case "week" -> day.with(DayOfWeek.MONDAY);
      case "month" -> day.withDayOfMonth(1);
      case "quarter" -> day.withDayOfMonth(1).with(day.getMonth().firstMonthOfQuarter());
      case "year" -> day.withDayOfYear(1);
      default -> day;
    };
  }

  private static String tidy(String cell) {
    return cell.strip().replaceAll(" +", " ");
  }
}
