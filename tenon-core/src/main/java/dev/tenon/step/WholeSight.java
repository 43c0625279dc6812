package dev.tenon.step;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Grouping;
import dev.tenon.expr.Order;
import dev.tenon.expr.Value;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Plan;
import dev.tenon.plan.TableColumn;
import dev.tenon.plan.Tally;
import dev.tenon.problem.Wording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every row sees all the reference rows of its key. */
final class WholeSight implements Sight {
  private final Census census;
  private final SingleValues values;
  private final Group group;

  /** With the reference's time its latest row leads; without, a key must have single values. */
  WholeSight(Census census, @Nullable Expr time) {
    this.census = census;
    Keyed reference = census.keys().input(1);
    Assignment sequence =
        Assignment.of(
            "sequence",
            time == null
                ? reference.position()
                : Expr.rowNumber(
                    reference.keys(),
                    Order.byAll(List.of(time.isFilled(), time, reference.position()))));
    Plan rows = reference.plan().with(sequence);
    values = new SingleValues(census, 1, rows, sequence.field(), census.isMatched(), time != null);
    group =
        new Group(rows, reference.keys(), sequence.field(), new RowEnvironment(reference.input()));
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
    Keys keys = census.keys();
    Keyed rows = keys.input(0);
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
    Plan enriched =
        rows.plan().join(Plan.Join.How.LEFT, found, keys.matching(rows.keys(), census.keyFields()));
    Tally tally = new Tally(census.plan());
    Fates fates = census.fates(0, tally);
    Keyed reference = keys.input(1);
    scope
        .evidence()
        .add(
            Sight.link(keys, rows.plan(), reference.plan())
                .ordered(reference.ranking(), reference.isSorted()));
    scope.evidence().addMissReason("with a key never seen", fates.count(Fate.UNMATCHED));
    Plan unmatched = census.rowsWhere(0, census.hasPartner(0).not());
    return Lowered.of(
            rows.table().with(columns.over(enriched), columns.columns()),
            fates,
            census.fates(1, tally))
        .withSide(
            "unmatched." + fates.input(),
            rows.table().part(unmatched, fates.rows().minus(fates.count(Fate.MATCHED))));
  }
}
