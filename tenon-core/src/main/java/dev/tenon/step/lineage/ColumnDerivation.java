package dev.tenon.step.lineage;

import dev.tenon.expr.CompiledExpression;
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
      Field column,
      CompiledExpression.@Nullable Role role,
      @Nullable Long onlyFor,
      Expr among,
      boolean uncut) {

    public Reading(Field column, CompiledExpression.@Nullable Role role, @Nullable Long onlyFor) {
      this(column, role, onlyFor, Expr.TRUE);
    }

    public Reading(
        Field column, CompiledExpression.@Nullable Role role, @Nullable Long onlyFor, Expr among) {
      this(column, role, onlyFor, among, false);
    }

    static Reading candidate(TableColumn column) {
      return new Reading(column.field(), CompiledExpression.Role.CANDIDATE, null);
    }
  }

  public static ColumnDerivation choosing(@Nullable String rule, List<TableColumn> candidates) {
    return new ColumnDerivation(rule, candidates.stream().map(Reading::candidate).toList());
  }

  /** A key that is carried along, and has a partner in another input. */
  public static ColumnDerivation matching(TableColumn key, TableColumn partner) {
    return new ColumnDerivation(
        null, List.of(Reading.candidate(key), new Reading(partner.field(), null, null)));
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
    return new Reading(
        names.find(use.name(), expression.operand().span()).column().field(), use.role(), null);
  }
}
