package dev.tenon.step.io;

import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Count;
import dev.tenon.plan.JoinCondition;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Table;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.step.Scope;
import dev.tenon.yaml.Text;
import java.util.List;

/** Keeps a row of a table from counting twice, where an update had it read again. */
public final class UpdatedRows {
  private UpdatedRows() {}

  /** The last version of each row. */
  static Table latest(Scope scope, Table all, List<String> key) {
    if (key.isEmpty()
        || scope
            .pipeline()
            .soleConsumerOf(scope.name())
            .filter(step -> step.takesHistoryOf(scope.name()))
            .isPresent()) {
      return all;
    }
    List<Field> own =
        key.stream().map(name -> all.columns().get(all.names().find(name).get(0)).field()).toList();
    List<Assignment> keys = Assignment.copies("key", own);
    Assignment last = Assignment.of("last", Op.MAX.of(all.place()));
    Plan rows =
        all.plan()
            .leftJoin(
                new Plan.Aggregate(all.plan(), keys, List.of(last)),
                JoinCondition.of(own, Assignment.fields(keys), false))
            .filter(last.field().isBlank().or(Op.EQUAL.of(all.place(), last.field())));
    return all.part(rows, Count.rowsOf(rows));
  }

  public static Problem untold(Text read) {
    return read.problem(
            "rows that "
                + Wording.printable(read.value())
                + " read before were updated or deleted since; with no primary key to tell which, they may count twice")
        .withHint(
            "pass it through a dedupe by its key, with sort: on the incremental column desc; or read it whole.\nIf rows were only deleted, run with --from-now");
  }
}
