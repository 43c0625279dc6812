package dev.tenon.plan;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import java.util.List;
import java.util.Set;

/** A field, and what fills it. */
public record Assignment(Field field, Expr value) {

  public static Assignment of(String label, Expr value) {
    return new Assignment(new Field(label), value);
  }

  /** Each value in a new field of its own. */
  public static List<Assignment> copies(String label, List<? extends Expr> values) {
    return values.stream().map(value -> of(label, value)).toList();
  }

  public static List<Field> fields(List<Assignment> assignments) {
    return assignments.stream().map(Assignment::field).toList();
  }

  static List<Expr> valuesOf(List<Assignment> assignments, Set<Field> wanted) {
    return assignments.stream()
        .filter(each -> wanted.contains(each.field()))
        .map(Assignment::value)
        .toList();
  }
}
