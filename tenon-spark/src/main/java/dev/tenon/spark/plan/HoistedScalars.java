package dev.tenon.spark.plan;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.spark.scalar.SparkScalars;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Works scalars out a part earlier. Spark allows no call into Java within a join's condition, an
 * aggregate or a window, and takes a constant in GROUP BY or ORDER BY for a column's number.
 */
final class HoistedScalars {
  private final Map<Expr, Field> fields = new LinkedHashMap<>();

  Field field(Expr expr) {
    return expr instanceof Field field
        ? field
        : fields.computeIfAbsent(expr, unused -> new Field("value"));
  }

  /** The same window, over fields alone. */
  Expr.Over plainWindow(Expr.Over over) {
    Expr function = plain(over.function());
    List<Expr> partition = over.partition().stream().<Expr>map(this::field).toList();
    return new Expr.Over(function, partition, order(over.order()), over.frame());
  }

  List<Order> order(List<Order> order) {
    return order.stream().map(key -> new Order(field(key.key()), key.descending())).toList();
  }

  /** The same value, with no call into Java that is not on top of an aggregate. */
  Expr plain(Expr expr) {
    if (!expr.uses(SparkScalars::callsJava)) {
      return expr;
    } else if (!expr.uses(Op::isAggregate)) {
      return field(expr);
    } else if (expr instanceof Expr.Cast cast) {
      return plain(cast.value()).cast(cast.storage());
    }
    Expr.Call call = (Expr.Call) expr;
    return call.op().of(call.arguments().stream().map(this::plain).toList());
  }

  /** The input with all that has been hoisted. */
  SparkRelation onto(SparkRelation input, StatementBuilder builder) {
    Map<Field, String> added = new LinkedHashMap<>();
    fields.forEach((expr, field) -> added.put(field, builder.fieldNames().sql(expr)));
    return builder.with("values", input, added);
  }
}
