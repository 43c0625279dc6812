package dev.tenon.expr;

import java.util.List;

/** A sort key. Blanks go last in both directions. */
public record Order(Expr key, boolean descending) {

  public static Order by(Expr key) {
    return new Order(key, false);
  }

  public static List<Order> byAll(List<? extends Expr> keys) {
    return keys.stream().map(Order::by).toList();
  }
}
