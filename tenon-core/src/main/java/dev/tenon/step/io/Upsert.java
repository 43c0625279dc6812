package dev.tenon.step.io;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Count;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.step.Input;
import dev.tenon.step.Scope;
import dev.tenon.step.keys.FoldedKeys;
import dev.tenon.step.keys.KeyCounts;
import dev.tenon.step.keys.KeyRules;
import dev.tenon.step.keys.KeyedInput;
import dev.tenon.step.reshape.ColumnChanges;
import dev.tenon.value.ColumnTrait;
import dev.tenon.yaml.Text;
import java.util.List;

/** Lets the last new row of each key take the place of the key's first row. */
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
   * @param all the old rows and then the new, with positions from {@code oldRows} on
   */
  static Table of(Scope scope, Input all, long oldRows, List<Text> key, KeyRules rules) {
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
    Assignment place = Assignment.of("position", Op.COALESCE.of(first.field(), position));
    Plan rows =
        keyed
            .plan()
            .leftJoin(written, keyCounts.keys().belonging(keyed.keys(), Assignment.fields(keys)))
            .filter(last.field().isBlank().or(Op.EQUAL.of(position, last.field())))
            .with(place);
    return Table.inOrderOf(place.field(), rows, all.table().columns(), Count.rowsOf(rows));
  }
}
