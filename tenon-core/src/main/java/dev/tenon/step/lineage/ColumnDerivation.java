package dev.tenon.step.lineage;

import dev.tenon.expr.CompiledExpression;
import dev.tenon.expr.CompiledExpression.Role;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.plan.TableColumn;
import dev.tenon.step.ColumnResolver;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a step makes a column's cells.
 *
 * @param rule as a user would say it; null where a cell is only carried along
 */
public record ColumnDerivation(@Nullable String rule, List<Reading> readings) {

  /**
   * A column that is read.
   *
   * @param role null for a key that only has to match
   * @param onlyFor the last part of the identity of the rows that read it, where not all do
   * @param among which of the rows that go to a row are read; it tests fields of the link's order
   * @param uncut whether the rows that were cut are read too
   */
  public record Reading(
      Field column, @Nullable Role role, @Nullable Long onlyFor, Expr among, boolean uncut) {

    /** Reads the column in every row that goes into the cell's row. */
    public static Reading of(TableColumn column, @Nullable Role role) {
      return new Reading(column.field(), role, null, Expr.TRUE, false);
    }

    /** The same column, read in every row and only computed on. */
    Reading asOperand() {
      return new Reading(column, Role.OPERAND, null, Expr.TRUE, false);
    }

    public static List<Reading> all(List<TableColumn> columns, Role role) {
      return columns.stream().map(column -> of(column, role)).toList();
    }
  }

  public static ColumnDerivation choosing(@Nullable String rule, List<TableColumn> candidates) {
    return new ColumnDerivation(rule, Reading.all(candidates, Role.CANDIDATE));
  }

  /** A key that is carried along, and has a partner in another input. */
  public static ColumnDerivation matching(TableColumn key, TableColumn partner) {
    return new ColumnDerivation(
        null, List.of(Reading.of(key, Role.CANDIDATE), Reading.of(partner, null)));
  }

  /** An expression, whose names the function finds. */
  public static ColumnDerivation of(
      CompiledExpression expression, Function<CompiledExpression.Use, Stream<Reading>> readings) {
    return new ColumnDerivation(
        expression.operand().label(), expression.uses().stream().flatMap(readings).toList());
  }

  public static ColumnDerivation of(CompiledExpression expression, ColumnResolver names) {
    return of(expression, use -> Stream.of(reading(names, use, expression)));
  }

  public static Reading reading(
      ColumnResolver names, CompiledExpression.Use use, CompiledExpression expression) {
    return Reading.of(names.find(use.name(), expression.operand().span()).column(), use.role());
  }
}
