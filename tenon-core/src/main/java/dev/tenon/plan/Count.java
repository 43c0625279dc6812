package dev.tenon.plan;

import dev.tenon.expr.Expr;

/**
 * A number for the ledger. It is known already, measured by the engine, or a sum of such, so a step
 * can say "unmatched = rows - matched" before anything has run.
 */
public sealed interface Count {

  record Known(long value) implements Count {}

  record Measured(CountQuery tally, int column) implements Count {}

  /** {@code first + factor * second}. */
  record Sum(Count first, long factor, Count second) implements Count {}

  static Count zero() {
    return new Known(0);
  }

  static Count rowsOf(Plan plan) {
    return new CountQuery(plan).count(Expr.TRUE);
  }

  default Count plus(Count other) {
    return new Sum(this, 1, other);
  }

  default Count minus(Count other) {
    return new Sum(this, -1, other);
  }
}
