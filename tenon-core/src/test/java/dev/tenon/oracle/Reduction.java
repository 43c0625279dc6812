package dev.tenon.oracle;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An aggregate function of one column. */
record Reduction(String function, String column) {
  private static final List<String> OF_ANYTHING =
      List.of(
          "first",
          "last",
          "count",
          "countDistinct",
          "min",
          "max",
          "list",
          "mostFrequent",
          "longest");

  /** A few, by the names of their columns. */
  static Map<String, Reduction> choose(Dice dice) {
    Map<String, Reduction> chosen = new LinkedHashMap<>();
    for (int i = dice.between(1, 6); i > 0; i--) {
      chosen.put(
          "result" + i,
          dice.chance(25)
              ? new Reduction(dice.pick("sum", "avg"), "amount")
              : new Reduction(dice.pick(OF_ANYTHING), dice.pick("amount", "word", "at")));
    }
    return chosen;
  }

  String expression(String prefix) {
    return function + "(" + prefix + column + (function.equals("list") ? ", '|')" : ")");
  }

  String of(List<Map<String, String>> rows) {
    List<String> values = Values.filled(Sheet.column(rows, column));
    if (values.isEmpty()) {
      return function.startsWith("count") ? "0" : "";
    }
    Comparator<String> order = (one, other) -> Values.compare(one, other, false);
    return switch (function) {
      case "first" -> values.get(0);
      case "last" -> values.get(values.size() - 1);
      case "count" -> Integer.toString(values.size());
      case "countDistinct" -> Long.toString(Values.countDistinct(values));
      case "sum" -> Values.written(sum(values));
      case "avg" ->
          Values.written(
              sum(values).divide(BigDecimal.valueOf(values.size()), new MathContext(15)));
      case "min" -> earliestGreatest(values, order.reversed());
      case "max" -> earliestGreatest(values, order);
      case "list" -> String.join("|", values);
      case "mostFrequent" ->
          earliestGreatest(values, Comparator.comparing(value -> frequency(value, values)));
      case "longest" -> earliestGreatest(values, Comparator.comparing(String::length));
      default -> throw new IllegalArgumentException(function);
    };
  }

  private static long frequency(String value, List<String> values) {
    return values.stream().map(Values::byValue).filter(Values.byValue(value)::equals).count();
  }

  private static BigDecimal sum(List<String> values) {
    return values.stream().map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static String earliestGreatest(List<String> values, Comparator<String> order) {
    return values.stream().reduce((a, b) -> order.compare(b, a) > 0 ? b : a).orElseThrow();
  }
}
