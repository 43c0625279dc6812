package dev.tenon.step;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Grouping;
import dev.tenon.expr.Value;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.TableColumn;

/** The reference rows that each row of a lookup sees. Input 0 has the rows, and 1 the reference. */
interface Sight {

  /** A reference column outside an aggregate. */
  Value latest(TableColumn column);

  Grouping grouping();

  /** The reference's own field, if this is what {@link #latest} gave for it. */
  default Expr plain(Expr text) {
    return text;
  }

  /** The step, once its columns have asked for all that they need. */
  Lowered finish(Scope scope, ColumnList columns);
}
