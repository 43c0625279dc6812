package dev.tenon.step.io;

import static dev.tenon.connector.TopicConnector.DELETED_KEY;
import static dev.tenon.connector.TopicConnector.MESSAGE_KEY;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Op;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Count;
import dev.tenon.plan.Plan;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.Select;
import dev.tenon.plan.Source;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.step.RowScope;
import dev.tenon.step.Scope;
import dev.tenon.value.Kind;
import java.util.List;
import java.util.Optional;

/**
 * Deletes keys from a reference topic. The store keeps each tombstone as a row, and two columns
 * that no step sees, so an increment only ever adds to it.
 *
 * <pre>
 * message key   deleted key   name
 * a                           Ann     gone: a later row deletes a
 * b                           Bob     given
 *               a                     gone: a tombstone is no row of the table
 * a                           Anna    given
 * </pre>
 */
public final class Tombstones {
  private Tombstones() {}

  /** Whether the name is that of a column which no step sees. */
  public static boolean isHidden(String column) {
    return column.equals(MESSAGE_KEY) || column.equals(DELETED_KEY);
  }

  /** Whether these messages are all tombstones, and so say nothing of the topic's columns. */
  public static boolean areAllOf(Source messages) {
    return messages.columns().stream()
        .anyMatch(
            column -> column.name().equals(MESSAGE_KEY) && column.type().kind() == Kind.EMPTY);
  }

  /** Whether only one of the two was read as a reference. */
  static boolean areInOneOf(Source earlier, Source fresh) {
    return hasKeys(earlier) != hasKeys(fresh);
  }

  private static boolean hasKeys(Source messages) {
    return messages.columns().stream().anyMatch(column -> column.name().equals(MESSAGE_KEY));
  }

  /** The table that steps see. A topic that was never read as a reference is left as it is. */
  static Table applied(Scope scope, Table all) {
    TableColumn key = column(all, MESSAGE_KEY).orElse(null);
    TableColumn deleted = column(all, DELETED_KEY).orElse(null);
    if (key == null || deleted == null) {
      return all;
    }
    Table shown =
        all.with(
            all.plan(), all.columns().stream().filter(each -> !isHidden(each.name())).toList());
    if (deleted.type().kind() == Kind.EMPTY) {
      return shown;
    }
    Plan rows = all.plan();
    Expr stays = deleted.field().isBlank();
    // What is appended must not depend on where an increment happens to end.
    if (scope.rowScope() == RowScope.WHOLE) {
      Assignment gone = Assignment.of("key", deleted.field());
      Assignment last = Assignment.of("last", Op.MAX.of(all.place()));
      Plan tombstones =
          new Plan.Aggregate(
              all.plan().filter(deleted.field().isFilled()), List.of(gone), List.of(last));
      refuseRowsWithoutKeys(scope, rows.filter(stays.and(key.field().isBlank())));
      rows = rows.leftJoin(tombstones, key.field(), gone.field());
      stays = stays.and(last.field().isBlank().or(Op.LESS.of(last.field(), all.place())));
    }
    scope
        .effects()
        .remark(Select.countIfOver(rows.filter(Op.IS_NOT_TRUE.of(stays)), 0), Tombstones::notes);
    Plan kept = rows.filter(stays);
    return shown.part(kept, Count.rowsOf(kept));
  }

  private static List<String> notes(List<ResultRow> counts) {
    return counts.stream()
        .map(
            count ->
                Wording.count(count.number(0), "message")
                    + " left out: tombstones, and what they delete")
        .toList();
  }

  private static void refuseRowsWithoutKeys(Scope scope, Plan rows) {
    scope.guard(
        Select.countIfOver(rows, 0),
        count ->
            Problem.of(
                    "a tombstone deletes a key of "
                        + Wording.printable(scope.name())
                        + ", but the store keeps earlier rows without their messages' keys")
                .withHint("run with --reset to read the topic again"));
  }

  private static Optional<TableColumn> column(Table table, String name) {
    return table.columns().stream().filter(column -> column.name().equals(name)).findFirst();
  }
}
