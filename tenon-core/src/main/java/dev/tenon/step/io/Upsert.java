package dev.tenon.step.io;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.StorageType;
import dev.tenon.expr.Value;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Count;
import dev.tenon.plan.JoinCondition;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.step.Input;
import dev.tenon.step.Scope;
import dev.tenon.step.StepEffects;
import dev.tenon.step.keys.FoldedKeys;
import dev.tenon.step.keys.KeyCounts;
import dev.tenon.step.keys.KeyRules;
import dev.tenon.step.keys.KeyedInput;
import dev.tenon.step.reshape.ColumnChanges;
import dev.tenon.value.ColumnTrait;
import dev.tenon.value.Kind;
import dev.tenon.value.Type;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets the last new row of each key take the place of the key's first row, which keeps its cells in
 * the columns that the new rows lack.
 */
final class Upsert {
  private static final int CELLS_SHOWN = 4;

  private Upsert() {}

  /** Stops the run at the first of the new rows that has no key. */
  static void refuseBlankKeys(Scope scope, Input rows, List<Text> key) {
    Table table = rows.table();
    List<Field> shown =
        table.columns().stream().limit(CELLS_SHOWN).map(TableColumn::field).toList();
    for (TableColumn column : ColumnChanges.distinct(scope, rows, key)) {
      if (column.type().has(ColumnTrait.BLANKS) && table.columns().contains(column)) {
        scope.guard(
            Select.of(table.plan().filter(column.field().isBlank()), shown, table.order()),
            row ->
                Problem.of(
                        "the key "
                            + Wording.printable(column.name())
                            + " is blank in a row of "
                            + Wording.printable(rows.name())
                            + " that starts "
                            + String.join(", ", row.from(0).stream().map(Wording::quoted).toList()))
                    .withHint("fill it in, or leave such rows out with a filter"));
      }
    }
  }

  /**
   * Old rows whose key no new row has stay as they are, repeated or not.
   *
   * @param all the old rows and then the new, with positions that follow theirs
   * @param appended how they were lined up, unless there are no old rows
   */
  static StepEffects.Saving of(
      Scope scope, Input all, @Nullable AppendedRows appended, List<Text> key, KeyRules rules) {
    long oldRows = appended == null ? 0 : appended.oldRows();
    KeyCounts keyCounts =
        new KeyCounts(
            FoldedKeys.forMerging(scope, List.of(KeyedInput.Request.of(all, key)), rules));
    keyCounts.spellings().refuseDoubtfulMatches(scope, keyCounts.isShared());
    keyCounts.spellings().refuseDoubt(scope, 0, Expr.TRUE);
    KeyedInput keyed = keyCounts.keys().input(0);
    Field position = keyed.position();
    List<Assignment> keys = Assignment.copies("key", keyed.keys());
    Assignment first = Assignment.of("first", Op.MIN.of(position));
    Assignment last = Assignment.of("last", Op.MAX.of(position));
    Plan written =
        new Plan.Aggregate(keyed.plan(), keys, List.of(first, last))
            .filter(Op.AT_LEAST.of(last.field(), Expr.whole(oldRows)));
    Plan matched =
        keyed
            .plan()
            .leftJoin(written, keyCounts.keys().belonging(keyed.keys(), Assignment.fields(keys)));
    Expr untouched = last.field().isBlank();
    Expr wins = Op.EQUAL.of(position, last.field());
    Assignment place =
        Assignment.of("position", Op.COALESCE.of(first.field().onlyIf(wins), position));
    Plan rows = matched.filter(untouched.or(wins)).with(place);
    List<TableColumn> columns = all.table().columns();
    if (appended == null) {
      return new StepEffects.Saving(
          Table.inOrderOf(place.field(), rows, columns, Count.rowsOf(rows)), null);
    }

    Table old = appended.earlier();
    List<JoinCondition> samePlace = JoinCondition.of(place.field(), old.place());
    Expr repeats =
        Op.LESS.of(position, Expr.whole(oldRows)).and(Op.GREATER.of(position, first.field()));
    List<TableColumn> kept = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      TableColumn column = columns.get(index);
      kept.add(
          appended.lacks(index)
              ? new TableColumn(
                  column.name(), column.type(), old.columns().get(index).field(), column.origin())
              : column);
    }
    boolean partial = !kept.equals(columns);
    if (partial) {
      refuseRepeats(scope, all, key, matched.filter(repeats), position);
    }
    Table whole =
        Table.inOrderOf(
            place.field(),
            partial ? rows.leftJoin(old.plan(), samePlace) : rows,
            kept,
            Count.rowsOf(rows));

    Plan touched = matched.filter(wins.or(repeats)).with(place);
    ColumnList cells = new ColumnList();
    List<Expr> values = new ArrayList<>(whole.cells());
    values.addAll(old.cells());
    values.add(old.place().cast(StorageType.TEXT));
    values.add(Expr.text("removed").onlyIf(repeats));
    for (int index = 0; index < values.size(); index++) {
      cells.add(
          "cell " + index, Value.of(Type.of(Kind.TEXT, ColumnTrait.BLANKS), values.get(index)));
    }
    Plan edits = cells.over(touched.leftJoin(old.plan(), samePlace));
    return new StepEffects.Saving(
        whole, null, Table.inOrderOf(place.field(), edits, cells.columns(), Count.rowsOf(touched)));
  }

  /** Making one row of several would lose the cells that the new row does not replace. */
  private static void refuseRepeats(
      Scope scope, Input all, List<Text> key, Plan repeats, Field position) {
    List<Field> shown =
        ColumnChanges.distinct(scope, all, key).stream().map(TableColumn::field).toList();
    scope.guard(
        Select.of(repeats, shown, List.of(Order.by(position))),
        row ->
            Problem.of(
                    "several old rows have the key "
                        + String.join(", ", row.from(0).stream().map(Wording::quoted).toList())
                        + ", and the new row lacks some of their columns")
                .withHint(
                    "remove the repeats, add a column to key:, or give the new rows every column"));
  }
}
