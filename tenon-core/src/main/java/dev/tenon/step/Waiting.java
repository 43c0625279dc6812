package dev.tenon.step;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Moments;
import dev.tenon.expr.Op;
import dev.tenon.expr.Operand;
import dev.tenon.expr.Storage;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Count;
import dev.tenon.plan.Pairing;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Source;
import dev.tenon.plan.Sources;
import dev.tenon.plan.Table;
import dev.tenon.plan.Tally;
import dev.tenon.value.Kind;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds the rows of a lookup back until the latest of them is so far past each. */
final class Waiting {
  /** Before any time, with room to subtract a wait. */
  private static final long NEVER = -(1L << 62);

  private final Input released;
  private final Count held;

  /**
   * A row with no time has nothing to wait for.
   *
   * @param wait in microseconds; null once the option is removed, which lets all rows go
   */
  Waiting(
      Scope scope, Input input, Sources.Backlog backlog, @Nullable Text time, @Nullable Long wait) {
    Source earlier = scope.view() == View.NEW ? backlog.held() : null;
    Input all = input;
    if (earlier != null) {
      Addition.Rules rules = new Addition.Rules(true, List.of(), true);
      Table table = new Addition(scope, "the held rows", earlier, input, rules).whole();
      all = new Input(input.name(), input.step(), table, table.identity(), input.span());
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
        scope.effects().flush(new Tally(progress).sum(reached, Expr.TRUE));
      } else {
        plan = plan.join(Plan.Join.How.INNER, progress, Pairing.of(Expr.TRUE, Expr.TRUE));
        waits = Op.GREATER.of(own.field(), Op.MINUS.of(reached, Expr.whole(wait)));
        // Of the whole, what a flush has let go stays out.
        waits = scope.view() == View.NEW ? waits : waits.and(Op.GREATER.of(own.field(), flushed));
      }
    }
    held = new Tally(plan).count(waits);
    released =
        all.with(table.part(plan.filter(Op.IS_NOT_TRUE.of(waits)), table.rows().minus(held)));
    if (scope.view() == View.NEW) {
      scope.effects().save(new Effects.Saving(table.part(plan.filter(waits), held), null));
    }
  }

  private static Expr microseconds(Scope scope, Input rows, Text time) {
    Operand column = scope.column(rows, time).at(time.span());
    return scope
        .attempt(() -> column.with(column.moment()))
        .filter(moment -> column.kind() != Kind.EMPTY)
        .map(moment -> Op.MICROSECONDS.of(Moments.timeLine(List.of(moment)).get(0)))
        .orElse(Expr.blank(Storage.WHOLE));
  }

  Input released() {
    return released;
  }

  /** Adds the held rows to the account of a lookup of the released ones. */
  Lowered account(Lowered lookup) {
    List<Fates> inputs = new ArrayList<>(lookup.inputs());
    Fates rows = inputs.get(0);
    inputs.set(
        0,
        new Fates(rows.input(), rows.step(), rows.rows().plus(held), rows.counts())
            .with(Fate.HELD, held));
    return new Lowered(lookup.table(), inputs, lookup.sides());
  }
}
