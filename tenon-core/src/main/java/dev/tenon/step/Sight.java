package dev.tenon.step;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Grouping;
import dev.tenon.expr.Value;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Plan;
import dev.tenon.plan.TableColumn;
import java.util.List;

/** The reference rows that each row of a lookup sees. Input 0 has the rows, and 1 the reference. */
interface Sight {

  /** A reference column outside an aggregate. */
  Value latest(TableColumn column);

  Grouping grouping();

  /** The reference's own field, if this is what {@link #latest} gave for it. */
  default Expr plain(Expr text) {
    return text;
  }

  /** Each reference row, beside each row that has its key. */
  static Link link(Keys keys, Plan rows, Plan reference) {
    Keyed own = keys.input(1);
    Keyed asking = keys.input(0);
    return Link.of(
            own.input(),
            reference.join(Plan.Join.How.LEFT, rows, keys.matching(own.keys(), asking.keys())),
            List.of(asking.position()))
        .unless(asking.position().isBlank(), "no row of " + asking.input().name() + " has its key")
        .told(own.columns());
  }

  /** The step, once its columns have asked for all that they need. */
  Lowered finish(Scope scope, ColumnList columns);
}
