package dev.tenon.spark.plan;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Order;
import dev.tenon.spark.scalar.SparkScalars;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Gives each field a plain name that no other has, so that none needs a table's name before it. */
final class FieldNames {
  private static final int LONGEST = 40;

  private final Map<Field, String> names = new HashMap<>();
  private final Map<String, Integer> taken = new HashMap<>();
  private final SparkScalars scalars = new SparkScalars(this::of);

  String of(Field field) {
    return names.computeIfAbsent(field, unused -> fresh(field.label()));
  }

  /** A quoted name that resembles the label. */
  String fresh(String label) {
    // A name that starts with an underscore could be taken for a lambda's variable.
    String plain = label.replaceAll("[^A-Za-z0-9]+", "_").replaceAll("^_|_$", "");
    String base =
        plain.isEmpty() ? "column" : plain.substring(0, Math.min(LONGEST, plain.length()));
    String name = base;
    while (taken.putIfAbsent(name.toLowerCase(Locale.ROOT), 1) != null) {
      name = base + "_" + taken.merge(base.toLowerCase(Locale.ROOT), 1, Integer::sum);
    }
    return SparkScalars.name(name);
  }

  String sql(Expr expr) {
    return scalars.of(expr);
  }

  /** An aggregate or a rank, over a window. */
  String sql(Expr call, String window) {
    return scalars.over(call, window);
  }

  String list(List<? extends Expr> exprs, String between) {
    return exprs.stream().map(this::sql).collect(Collectors.joining(between));
  }

  String order(List<Order> order) {
    StringJoiner keys = new StringJoiner(", ", "ORDER BY ", "").setEmptyValue("");
    order.forEach(
        key -> keys.add(sql(key.key()) + (key.descending() ? " DESC" : "") + " NULLS LAST"));
    return keys.toString();
  }
}
