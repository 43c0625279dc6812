package dev.tenon.step.lookup;

import dev.tenon.expr.DateTimes;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Op;
import dev.tenon.expr.Operand;
import dev.tenon.expr.StorageType;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Count;
import dev.tenon.plan.CountQuery;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Source;
import dev.tenon.plan.StepSources;
import dev.tenon.plan.Table;
import dev.tenon.step.Input;
import dev.tenon.step.Lowered;
import dev.tenon.step.RowCounts;
import dev.tenon.step.RowOutcome;
import dev.tenon.step.RowScope;
import dev.tenon.step.Scope;
import dev.tenon.step.StepEffects;
import dev.tenon.step.io.AppendedRows;
import dev.tenon.value.Kind;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds a lookup's row back until a row that is later by the wait has come, so that a late
 * reference row is still seen. The store keeps the held rows for the next run. With {@code wait:
 * 5m}:
 *
 * <pre>
 * run   new rows      latest   released      held
 * 1     9:00, 9:04    9:04     none          9:00, 9:04
 * 2     9:07          9:07     9:00          9:04, 9:07
 * 3     (--flush)     9:07     9:04, 9:07    none
 * </pre>
 */
final class HeldRows {
  /** Before any time, with room to subtract a wait. */
  private static final long NEVER = -(1L << 62);

  private final Input released;
  private final Count held;

  /**
   * A row with no time has nothing to wait for.
   *
   * @param wait in microseconds; null once the option is removed, which lets all rows go
   */
  HeldRows(
      Scope scope,
      Input input,
      StepSources.Backlog backlog,
      @Nullable Text time,
      @Nullable Long wait) {
    Source earlier = scope.rowScope() == RowScope.NEW ? backlog.held() : null;
    Input all = input;
    if (earlier != null) {
      AppendedRows.Rules rules = new AppendedRows.Rules(true, List.of(), true);
      Table table = new AppendedRows(scope, "the held rows", earlier, input, rules).whole();
      all = Input.of(input.name(), input.step(), table, input.span());
    }
    Table table = all.table();
    Plan plan = table.plan();
    Expr waits = Expr.FALSE;
    if (time != null && wait != null) {
      Assignment own = Assignment.of("time", microseconds(scope, all, time));
      plan = plan.with(own);
      Expr flushed = Expr.whole(Objects.requireNonNullElse(backlog.flushedAt(), NEVER));
      Assignment latest = Assignment.of("latest", Op.MAX.of(own.field()));
      Plan progress = new Plan.Aggregate(plan, List.of(), List.of(latest));
      Expr reached = Op.GREATEST.of(latest.field(), flushed);
      if (backlog.flush()) {
        scope.effects().flush(new CountQuery(progress).sum(reached, Expr.TRUE));
      } else {
        plan = plan.crossJoin(progress);
        waits = Op.GREATER.of(own.field(), Op.MINUS.of(reached, Expr.whole(wait)));
        // Of the whole, what a flush has let go stays out.
        waits =
            scope.rowScope() == RowScope.NEW
                ? waits
                : waits.and(Op.GREATER.of(own.field(), flushed));
      }
    }
    held = new CountQuery(plan).count(waits);
    released =
        all.with(table.part(plan.filter(Op.IS_NOT_TRUE.of(waits)), table.rows().minus(held)));
    if (scope.rowScope() == RowScope.NEW) {
      scope.effects().save(new StepEffects.Saving(table.part(plan.filter(waits), held), null));
    }
  }

  private static Expr microseconds(Scope scope, Input rows, Text time) {
    Operand column = scope.column(rows, time).at(time.span());
    return scope
        .attempt(() -> column.with(column.moment()))
        .filter(moment -> column.kind() != Kind.EMPTY)
        .map(moment -> Op.MICROSECONDS.of(DateTimes.timeLine(List.of(moment)).get(0)))
        .orElse(Expr.blank(StorageType.WHOLE));
  }

  Input released() {
    return released;
  }

  /** Adds the held rows to the account of a lookup of the released ones. */
  Lowered account(Lowered lookup) {
    List<RowCounts> inputs = new ArrayList<>(lookup.inputs());
    RowCounts rows = inputs.get(0);
    inputs.set(
        0,
        new RowCounts(rows.input(), rows.step(), rows.rows().plus(held), rows.counts())
            .with(RowOutcome.HELD, held));
    return new Lowered(lookup.table(), inputs, lookup.sides());
  }
}
