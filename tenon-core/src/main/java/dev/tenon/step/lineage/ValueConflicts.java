package dev.tenon.step.lineage;

import dev.tenon.expr.Comparisons;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Operand;
import dev.tenon.expr.Order;
import dev.tenon.expr.Value;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Count;
import dev.tenon.plan.CountQuery;
import dev.tenon.plan.Lists;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Table;
import dev.tenon.problem.Problems;
import dev.tenon.step.Scope;
import dev.tenon.value.Kind;
import dev.tenon.value.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the rows for which two inputs held different, filled values for one column of the result.
 */
public final class ValueConflicts {

  /** A value that an input offers. */
  public record Offer(String input, Operand value) {}

  private record Contested(String column, Operand chosen, List<Offer> offers) {}

  private final List<Contested> columns = new ArrayList<>();

  public void add(String column, Value chosen, List<Offer> offers) {
    List<Offer> filled =
        offers.stream().filter(offer -> offer.value().kind() != Kind.EMPTY).toList();
    if (filled.stream().map(Offer::input).distinct().count() > 1 && chosen.kind() != Kind.EMPTY) {
      columns.add(new Contested(column, filled.get(0).value().with(chosen), filled));
    }
  }

  /**
   * Gives the side table, with one row for each value that lost.
   *
   * @param rows the step's rows, with all that the offers and the keys read
   */
  public Table table(
      Scope scope, Plan rows, Map<String, Value> keys, List<Order> order, List<Field> identity) {
    List<Assignment> winners = new ArrayList<>();
    for (Contested column : columns) {
      List<Expr> names =
          column.offers().stream()
              .map(offer -> Expr.text(offer.input()).onlyIf(agrees(column, offer)))
              .toList();
      winners.add(Assignment.of("winner", Expr.firstFilled(names)));
    }
    Plan judged = rows.with(winners);
    CountQuery tally = new CountQuery(judged);
    List<StepLineage.ColumnConflict> columnConflicts = new ArrayList<>();
    List<List<Expr>> losses = new ArrayList<>();
    for (Contested column : columns) {
      Field winner = winners.get(columnConflicts.size()).field();
      List<Expr> lost = new ArrayList<>();
      for (Offer offer : column.offers()) {
        Expr byAnother = Op.EQUAL.of(winner, Expr.text(offer.input())).not();
        Expr text = offer.value().value().cell().onlyIf(byAnother.and(agrees(column, offer).not()));
        lost.add(text.isFilled());
        losses.add(
            List.of(
                text,
                Expr.text(column.column()),
                winner,
                column.chosen().value().text(),
                Expr.text(offer.input())));
      }
      Map<String, Count> wins = new LinkedHashMap<>();
      for (Offer offer : column.offers()) {
        Expr won = Expr.any(lost).and(Op.EQUAL.of(winner, Expr.text(offer.input())));
        wins.computeIfAbsent(offer.input(), unused -> tally.count(won));
      }
      columnConflicts.add(
          new StepLineage.ColumnConflict(column.column(), tally.count(Expr.any(lost)), wins));
    }
    StepLineage.of(scope).setColumnConflicts(columnConflicts);
    if (losses.isEmpty()) {
      losses.add(Collections.nCopies(5, Value.BLANK.text()));
    }
    return listed(judged, losses, keys, order, identity);
  }

  /** Each loss is: the value that lost, the column, the winner, its value, and the loser. */
  private static Table listed(
      Plan rows,
      List<List<Expr>> losses,
      Map<String, Value> keys,
      List<Order> order,
      List<Field> identity) {
    Field index = new Field("loss");
    Field lost = new Field("lost");
    List<Expr> values = losses.stream().map(loss -> loss.get(0)).toList();
    Plan listed =
        new Plan.Unpivot(rows.filter(Expr.firstFilled(values).isFilled()), values, index, lost)
            .filter(lost.isFilled());
    ColumnList columns = new ColumnList();
    keys.forEach(columns::add);
    List<String> names = List.of("column", "winner", "value", "loser");
    for (int part = 1; part <= names.size(); part++) {
      List<Expr> choices = new ArrayList<>(List.of(index));
      for (List<Expr> loss : losses) {
        choices.add(loss.get(part));
      }
      columns.add(
          Names.unused(names.get(part - 1), columns::has), Value.anyText(Op.NTH.of(choices)));
    }
    columns.add(Names.unused("lost_value", columns::has), Value.anyText(lost));
    return Table.sortedBy(
        Lists.concat(order, List.of(Order.by(index))),
        columns.over(listed),
        columns.columns(),
        Lists.concat(identity, List.of(index)),
        Count.rowsOf(listed));
  }

  /** Whether the offer is filled, and the value that was chosen. */
  private static Expr agrees(Contested column, Offer offer) {
    List<Operand> both = List.of(column.chosen(), offer.value());
    List<Expr> scalars =
        new Problems()
            .attempt(() -> Comparisons.forEquality(both))
            .orElseGet(() -> both.stream().map(each -> each.value().cell()).toList());
    return Op.COALESCE.of(Op.EQUAL.of(scalars), Expr.FALSE);
  }
}
