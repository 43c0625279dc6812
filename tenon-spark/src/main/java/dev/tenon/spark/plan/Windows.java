package dev.tenon.spark.plan;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.WindowFrame;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds windows' values to rows. */
final class Windows {
  static final String SO_FAR = " ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW";

  private final StatementBuilder draft;
  private final FieldNames naming;

  Windows(StatementBuilder draft) {
    this.draft = draft;
    naming = draft.naming();
  }

  SparkRelation add(SparkRelation input, Map<Field, Expr.Over> windows) {
    HoistedScalars hoist = new HoistedScalars();
    Map<Field, Expr.Over> plain = new LinkedHashMap<>();
    windows.forEach(
        (field, over) ->
            plain.put(
                field,
                new Expr.Over(
                    hoist.plain(over.function()),
                    List.copyOf(hoist.fields(over.partition())),
                    hoist.order(over.order()),
                    over.frame())));
    SparkRelation rows = hoist.onto(input, draft);

    Map<List<Order>, Map<Field, Expr.Call>> overAllRows = new LinkedHashMap<>();
    Map<Field, String> values = new LinkedHashMap<>();
    for (Map.Entry<Field, Expr.Over> window : plain.entrySet()) {
      Expr.Over over = window.getValue();
      Expr.Call call = (Expr.Call) over.function();
      if (call.op() == Op.COUNT_DISTINCT) {
        rows = countDistinct(rows, window.getKey(), call.arguments().get(0), over);
      } else if (over.partition().isEmpty()
          && over.frame().extent() != WindowFrame.Extent.RANGE
          && !draft.isSmall()) {
        overAllRows
            .computeIfAbsent(over.order(), unused -> new LinkedHashMap<>())
            .put(window.getKey(), call);
      } else {
        values.put(window.getKey(), naming.sql(call, clause(over, frame(over.frame()))));
      }
    }
    for (Map.Entry<List<Order>, Map<Field, Expr.Call>> pass : overAllRows.entrySet()) {
      rows = new BlockedWindows(draft, rows, pass.getKey()).with(pass.getValue());
    }
    return draft.with("window", rows, values);
  }

  /**
   * Spark has none over a window, and sets would be quadratic. A value is in sight from the first
   * of a run of its rows until the reach has passed the last, so this counts runs begun less runs
   * ended.
   */
  private SparkRelation countDistinct(SparkRelation rows, Field count, Expr value, Expr.Over over) {
    String time = naming.sql(over.order().get(0).key());
    String filled = naming.sql(value.isFilled());
    List<Expr> byValue = new ArrayList<>(over.partition());
    byValue.add(value);
    String own = clause(new Expr.Over(value, byValue, over.order(), WindowFrame.NONE), "");
    Long reach = over.frame().reach();
    Field begins = new Field("begins");
    Field ends = new Field("ends");
    Map<Field, String> edges = new LinkedHashMap<>();
    String total = "sum(" + naming.of(begins) + ") " + clause(over, range("CURRENT ROW"));
    if (reach == null) {
      edges.put(begins, "int(%s AND row_number() %s = 1)".formatted(filled, own));
    } else {
      String apart = "int(%s AND coalesce(abs(%s - %s(%s) %s) > %sL, true))";
      edges.put(begins, apart.formatted(filled, time, "lag", time, own, reach));
      edges.put(ends, apart.formatted(filled, time, "lead", time, own, reach));
      total +=
          " - coalesce(sum(%s) %s, 0)"
              .formatted(naming.of(ends), clause(over, range(reach + 1 + "L PRECEDING")));
    }
    return draft.with("distinct", draft.with("runs", rows, edges), Map.of(count, total));
  }

  private static String range(String end) {
    return " RANGE BETWEEN UNBOUNDED PRECEDING AND " + end;
  }

  private static String frame(WindowFrame frame) {
    return switch (frame.extent()) {
      case NONE -> "";
      case ROWS -> SO_FAR;
      case RANGE ->
          frame.reach() == null
              ? range("CURRENT ROW")
              : " RANGE BETWEEN " + frame.reach() + "L PRECEDING AND CURRENT ROW";
    };
  }

  private String clause(Expr.Over over, String frame) {
    String partition =
        over.partition().isEmpty()
            ? ""
            : "PARTITION BY " + naming.list(over.partition(), ", ") + " ";
    return "OVER (" + partition + naming.order(over.order()) + frame + ")";
  }
}
