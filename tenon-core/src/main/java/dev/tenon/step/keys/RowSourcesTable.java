package dev.tenon.step.keys;

import dev.tenon.expr.Arithmetic;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.Value;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Count;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Table;
import java.util.ArrayList;
import java.util.List;

/** The side table that says which row of a step's result each input row went to. */
public final class RowSourcesTable {
  public static final String NAME = "sources";

  public static final String DOC =
      " `STEP.sources` maps each input row (`input`, `row`) to its `output_row`, counting from 1.";

  public static final int ROW_DIGITS = 13;

  private RowSourcesTable() {}

  /** The result has a row for each key of the key counts that is wanted, in this order. */
  public static Table of(KeyCounts keyCounts, Expr wanted, List<Order> order) {
    Assignment output = Assignment.of("output row", Expr.rowNumber(List.of(), order));
    Plan numbered = keyCounts.plan().filter(wanted).with(output);
    List<Plan.Union.Branch> branches = new ArrayList<>();
    Count rows = Count.zero();
    for (KeyedInput keyed : keyCounts.keys().inputs()) {
      Assignment own = Assignment.of("row", rowNumber(keyed.table()));
      Plan mapped =
          keyed
              .plan()
              .with(own)
              .leftJoin(numbered, keyCounts.keys().belonging(keyed.keys(), keyCounts.keyFields()));
      Expr name = Expr.text(keyed.name());
      branches.add(
          new Plan.Union.Branch(
              mapped, List.of(Expr.whole(branches.size()), name, own.field(), output.field())));
      rows = rows.plus(keyed.table().rows());
    }
    Field index = new Field("input number");
    Field input = new Field("input");
    Field row = new Field("row");
    Field outputRow = new Field("output row");
    ColumnList columns = new ColumnList();
    columns.add("input", Value.anyText(input));
    columns.add("row", Arithmetic.whole(row, ROW_DIGITS));
    columns.add("output_row", Arithmetic.whole(outputRow, ROW_DIGITS));
    Plan all = new Plan.Union(List.of(index, input, row, outputRow), branches);
    List<Field> identity = List.of(index, row);
    return Table.sortedBy(
        Order.byAll(identity), columns.over(all), columns.columns(), identity, rows);
  }

  /** Only a source's positions are known to have no gaps. */
  public static Expr rowNumber(Table table) {
    return table.source() == null
        ? Expr.rowNumber(List.of(), table.order())
        : Op.PLUS.of(table.place(), Expr.whole(1));
  }
}
