package dev.tenon.plan;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import java.util.List;
import java.util.stream.IntStream;

/** One condition of a join: a scalar of the left equals one of the right. */
public record Pairing(Expr left, Expr right, boolean blanksMatch) {

  public static List<Pairing> of(Expr left, Expr right) {
    return List.of(new Pairing(left, right, false));
  }

  public static List<Pairing> of(List<Field> left, List<Field> right, boolean blanksMatch) {
    return IntStream.range(0, left.size())
        .mapToObj(index -> new Pairing(left.get(index), right.get(index), blanksMatch))
        .toList();
  }

  public Expr test() {
    return (blanksMatch ? Op.SAME : Op.EQUAL).of(left, right);
  }
}
