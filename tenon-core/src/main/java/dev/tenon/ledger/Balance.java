package dev.tenon.ledger;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * Explains why two inputs' totals of one amount differ.
 *
 * <pre>
 * left total - right total = only in left - only in right + difference between matched rows
 * </pre>
 */
record Balance(ControlTotal left, ControlTotal right) {

  static List<Balance> of(StepAccount step) {
    List<Balance> balances = new ArrayList<>();
    for (ControlTotal left : step.totals()) {
      for (ControlTotal right : step.totals()) {
        if (left.input().equals(step.inputs().get(0).name())
            && !right.input().equals(left.input())
            && right.column().equals(left.counterpart())) {
          balances.add(new Balance(left, right));
        }
      }
    }
    return balances;
  }

  BigDecimal difference() {
    return left.total().subtract(right.total());
  }

  BigDecimal betweenMatched() {
    return left.matched().subtract(right.matched());
  }

  String sentence() {
    return "%s.%s less %s.%s is %s: %s only in %1$s, less %s only in %3$s, plus %s between matched rows"
        .formatted(
            left.input(),
            left.column(),
            right.input(),
            right.column(),
            difference().toPlainString(),
            left.unmatched().toPlainString(),
            right.unmatched().toPlainString(),
            betweenMatched().toPlainString());
  }
}
