package dev.tenon.explain;

import dev.tenon.expr.Comparisons;
import dev.tenon.expr.Constants;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Op;
import dev.tenon.expr.Operand;
import dev.tenon.expr.Value;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Problems;
import dev.tenon.value.Kind;
import dev.tenon.yaml.Span;
import java.util.List;

/**
 * A value that is sought.
 *
 * @param columns any of which may hold it; none while no table on the way has had the column
 */
record SoughtValue(String name, String value, List<Integer> columns) {

  /** Finds the column by name, if it has not been found yet. */
  SoughtValue in(Table table) {
    return columns.isEmpty() ? new SoughtValue(name, value, table.names().find(name)) : this;
  }

  static Expr testAll(List<SoughtValue> values, List<TableColumn> all, boolean exactly, Span span) {
    return Expr.all(values.stream().map(each -> each.test(all, exactly, span)).toList());
  }

  /** Unless exactly, spelling does not matter, as in a key. */
  private Expr test(List<TableColumn> all, boolean exactly, Span span) {
    return Expr.any(
        columns.stream().map(all::get).map(column -> test(column, exactly, span)).toList());
  }

  private Expr test(TableColumn column, boolean exactly, Span span) {
    if (value.isBlank()) {
      return column.field().isBlank();
    }
    Expr asWritten = Op.EQUAL.of(column.field(), Expr.text(value));
    if (exactly) {
      return asWritten;
    }
    if (column.type().kind() == Kind.TEXT) {
      return Op.EQUAL.of(
          Comparisons.loosely(column.value()), Comparisons.loosely(Constants.text(value)));
    }
    Value cell =
        Value.of(
            column.type().kind() == Kind.CODE ? column.type().as(Kind.NUMBER) : column.type(),
            column.field());
    List<Operand> both =
        List.of(new Operand(cell, name, span), new Operand(Constants.text(value), name, span));
    return new Problems()
        .attempt(() -> Op.EQUAL.of(Comparisons.forEquality(both)))
        .orElse(asWritten);
  }
}
