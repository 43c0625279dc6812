package dev.tenon.step.lookup;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.WindowFrame;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Lists;
import dev.tenon.plan.Plan;
import dev.tenon.step.keys.FoldedKeys;
import dev.tenon.step.keys.KeyedInput;
import dev.tenon.yaml.Option;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The other aggregates over a lookup's window, such as {@code countDistinct}. Both tables are put
 * on one time line, along which the window slides.
 */
final class SlidingAggregates {
  private final FoldedKeys keys;
  private final Field time;
  private final Field changed;
  private final @Nullable Long reach;
  private final Map<Expr, Field> arguments = new LinkedHashMap<>();
  private final Map<Expr, Field> measures = new LinkedHashMap<>();

  /** Takes the row's time and the reference's. */
  SlidingAggregates(FoldedKeys keys, Field time, Field changed, @Nullable Long reach) {
    this.keys = keys;
    this.time = time;
    this.changed = changed;
    this.reach = reach;
  }

  Expr reduce(Op aggregate, Expr... given) {
    // Each argument is a field that is blank for the rows being looked up, so that they add
    // nothing.
    List<Expr> fields = new ArrayList<>();
    for (Expr argument : given) {
      boolean constant =
          (aggregate == Op.JOINED || aggregate == Op.SCALED_SUM) && fields.size() == 1;
      fields.add(
          constant
              ? argument
              : arguments.computeIfAbsent(argument, unused -> new Field("argument")));
    }
    return measures.computeIfAbsent(
        aggregate.of(fields), unused -> new Field(Option.word(aggregate)));
  }

  /** A plan with the rows' positions, beside their aggregates. */
  Plan attachedTo(Plan plan, Plan rows, Plan history) {
    if (measures.isEmpty()) {
      return plan;
    }
    KeyedInput from = keys.input(0);
    List<Field> key = from.keys().stream().map(each -> new Field("key")).toList();
    Field moment = new Field("time");
    Field position = new Field("position");
    List<Field> fields = Lists.concat(key, List.of(moment, position), arguments.values());
    Plan.Union.Branch asking =
        new Plan.Union.Branch(
            rows.filter(keys.isBlank(from.keys()).not().and(time.isFilled())),
            Lists.concat(
                from.keys(),
                List.of(time, from.position()),
                Collections.nCopies(arguments.size(), Op.NULL.of())));
    Plan.Union.Branch answering =
        new Plan.Union.Branch(
            history,
            Lists.concat(keys.input(1).keys(), List.of(changed, Op.NULL.of()), arguments.keySet()));
    List<Assignment> windows = new ArrayList<>();
    WindowFrame frame = new WindowFrame(WindowFrame.Extent.RANGE, reach);
    List<Order> byTime = List.of(Order.by(moment));
    measures.forEach(
        (call, field) ->
            windows.add(
                new Assignment(field, new Expr.Over(call, List.copyOf(key), byTime, frame))));
    Plan line = new Plan.Union(fields, List.of(answering, asking)).with(windows);
    return plan.leftJoin(line.filter(position.isFilled()), from.position(), position);
  }
}
