package dev.tenon.spark.plan;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.plan.Assignment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes a run of projections as one while none reads what another adds. A convert has one for each
 * column, and the time that Spark takes to analyse a chain grows with the cube of its length.
 */
final class Projections {
  private final StatementBuilder builder;
  private final Map<String, Projection> written = new HashMap<>();

  private record Projection(Map<Field, String> values, String from) {}

  Projections(StatementBuilder builder) {
    this.builder = builder;
  }

  SparkRelation of(SparkRelation input, List<Field> fields, List<Assignment> added) {
    Map<Field, String> values = builder.sql(added);
    String from = input.name();
    Projection below = written.get(from);
    if (below != null && added.stream().noneMatch(each -> reads(each.value(), below))) {
      values.putAll(below.values());
      from = below.from();
    }
    SparkRelation rows = builder.select("project", fields, values, from);
    written.put(rows.name(), new Projection(values, from));
    return rows;
  }

  private static boolean reads(Expr expr, Projection below) {
    return expr instanceof Field field
        ? below.values().containsKey(field)
        : expr.children().stream().anyMatch(child -> reads(child, below));
  }
}
