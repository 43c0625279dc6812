package dev.tenon.plan;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts that are taken in one pass over a plan. */
public final class CountQuery {
  private final Plan plan;
  private final @Nullable Plan unlessEmpty;
  private final List<Assignment> measures = new ArrayList<>();

  public CountQuery(Plan plan) {
    this(plan, null);
  }

  /** All counts are zero where the gate has no rows. */
  public CountQuery(Plan plan, @Nullable Plan unlessEmpty) {
    this.plan = plan;
    this.unlessEmpty = unlessEmpty;
  }

  public Count count(Expr test) {
    return Expr.FALSE.equals(test)
        ? Count.zero()
        : measure(Op.COUNT.of(Expr.whole(1).onlyIf(test)));
  }

  public Count sum(Expr amount, Expr test) {
    return Expr.FALSE.equals(test) ? Count.zero() : measure(Op.SUM.of(amount.onlyIf(test)));
  }

  private Count measure(Expr aggregate) {
    measures.add(Assignment.of("count", aggregate));
    return new Count.Measured(this, measures.size() - 1);
  }

  /** One row, with a column for each count asked for so far. */
  public Select select() {
    Plan totals = new Plan.Aggregate(plan, List.of(), List.copyOf(measures));
    return Select.of(totals, totals.fields(), List.of()).unlessEmpty(unlessEmpty);
  }
}
