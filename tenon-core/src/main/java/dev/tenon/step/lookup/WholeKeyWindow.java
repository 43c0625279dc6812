package dev.tenon.step.lookup;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Grouping;
import dev.tenon.expr.Order;
import dev.tenon.expr.Value;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.CountQuery;
import dev.tenon.plan.Plan;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Wording;
import dev.tenon.step.GroupAggregates;
import dev.tenon.step.Lowered;
import dev.tenon.step.RowCounts;
import dev.tenon.step.RowOutcome;
import dev.tenon.step.Scope;
import dev.tenon.step.keys.FoldedKeys;
import dev.tenon.step.keys.KeyCounts;
import dev.tenon.step.keys.KeyedInput;
import dev.tenon.step.keys.SingleValuedColumns;
import dev.tenon.step.lineage.StepLineage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every row sees all the reference rows of its key. */
final class WholeKeyWindow implements LookupWindow {
  private final KeyCounts census;
  private final SingleValuedColumns values;
  private final GroupAggregates group;

  /** With the reference's time its latest row leads; without, a key must have single values. */
  WholeKeyWindow(KeyCounts census, @Nullable Expr time) {
    this.census = census;
    KeyedInput reference = census.keys().input(1);
    Assignment sequence =
        Assignment.of(
            "sequence",
            time == null
                ? reference.position()
                : Expr.rowNumber(
                    reference.keys(),
                    Order.byAll(List.of(time.isFilled(), time, reference.position()))));
    Plan rows = reference.plan().with(sequence);
    values =
        new SingleValuedColumns(
            census, 1, rows, sequence.field(), census.isMatched(), time != null);
    group = new GroupAggregates(rows, reference.keys(), sequence.field(), reference.input());
  }

  @Override
  public Value latest(TableColumn column) {
    return values.of(column);
  }

  @Override
  public Expr plain(Expr text) {
    return values.plain(text);
  }

  @Override
  public Grouping grouping() {
    return group;
  }

  @Override
  public Lowered finish(Scope scope, ColumnList columns) {
    FoldedKeys keys = census.keys();
    KeyedInput rows = keys.input(0);
    Plan found =
        values.attachTo(
            census.plan().filter(census.isMatched()),
            scope,
            column -> {
              String name = Wording.inExpression(column.name());
              return "under columns:, choose with first("
                  + name
                  + ") or last("
                  + name
                  + "); or give a time:";
            });
    found = group.attachedTo(found, keys.matching(census.keyFields(), group.keys()));
    Plan enriched = rows.plan().leftJoin(found, keys.matching(rows.keys(), census.keyFields()));
    CountQuery tally = new CountQuery(census.plan());
    RowCounts fates = census.fates(0, tally);
    KeyedInput reference = keys.input(1);
    LookupWindow.link(keys, rows.plan(), reference.plan())
        .ordered(reference.ranking(), reference.isSorted())
        .addTo(scope);
    StepLineage.of(scope).addMissReason("with a key never seen", fates.count(RowOutcome.UNMATCHED));
    Plan unmatched = census.rowsWhere(0, census.hasPartner(0).not());
    return Lowered.of(
            rows.table().with(columns.over(enriched), columns.columns()),
            fates,
            census.fates(1, tally))
        .withSide(
            "unmatched." + fates.input(),
            rows.table().part(unmatched, fates.rows().minus(fates.count(RowOutcome.MATCHED))));
  }
}
