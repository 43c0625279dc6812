package dev.tenon.step.lookup;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Grouping;
import dev.tenon.expr.Value;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Plan;
import dev.tenon.plan.TableColumn;
import dev.tenon.step.Lowered;
import dev.tenon.step.Scope;
import dev.tenon.step.keys.FoldedKeys;
import dev.tenon.step.keys.KeyedInput;
import dev.tenon.step.lineage.RowLink;
import java.util.List;

/** The reference rows that each row of a lookup sees. Input 0 has the rows, and 1 the reference. */
interface LookupWindow {

  /** A reference column outside an aggregate. */
  Value latest(TableColumn column);

  Grouping grouping();

  /** The reference's own field, if this is what {@link #latest} gave for it. */
  default Expr plain(Expr text) {
    return text;
  }

  /** Each reference row, beside each row that has its key. */
  static RowLink link(FoldedKeys keys, Plan rows, Plan reference) {
    KeyedInput own = keys.input(1);
    KeyedInput asking = keys.input(0);
    return RowLink.of(
            own.input(),
            reference.leftJoin(rows, keys.matching(own.keys(), asking.keys())),
            List.of(asking.position()))
        .unless(asking.position().isBlank(), "no row of " + asking.input().name() + " has its key")
        .told(own.columns());
  }

  /** The step, once its columns have asked for all that they need. */
  Lowered finish(Scope scope, ColumnList columns);
}
