package dev.tenon.execute;

import dev.tenon.engine.batch.QueryBatch;
import dev.tenon.ledger.ControlTotal;
import dev.tenon.plan.ResultRow;
import dev.tenon.step.AmountTotals;
import dev.tenon.value.Column;
import dev.tenon.value.ColumnTrait;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Turns the sums of a reconciliation's amounts into its ledger's totals. */
final class ControlTotalsBuilder {
  /** A quotient's places are only a bound, and far more than its values have. */
  private static final int MOST_PADDED_PLACES = 8;

  private ControlTotalsBuilder() {}

  static List<ControlTotal> of(List<AmountTotals> sides, QueryBatch queries) {
    List<ControlTotal> totals = new ArrayList<>();
    for (int side = 0; side < sides.size(); side++) {
      AmountTotals amounts = sides.get(side);
      List<Column> others = sides.get(1 - side).columns();
      List<ResultRow> sums = queries.rows(amounts.sums());
      for (int index = 0; index < amounts.columns().size(); index++) {
        Column column = amounts.columns().get(index);
        int counterpart = amounts.counterparts().get(index);
        int places =
            Math.max(places(column), counterpart < 0 ? 0 : places(others.get(counterpart)));
        BigDecimal matched = sum(sums, true, index, places);
        BigDecimal unmatched = sum(sums, false, index, places);
        totals.add(
            new ControlTotal(
                amounts.input(),
                column.name(),
                matched.add(unmatched),
                matched,
                unmatched,
                counterpart < 0 ? null : others.get(counterpart).name()));
      }
    }
    return totals;
  }

  private static int places(Column column) {
    int places = column.type().digits().fraction();
    if (column.type().has(ColumnTrait.ODD_DIGITS)) {
      // The bound leaves out the trailing zeros of 3.50.
      places = Math.max(places, 2);
    }
    return places <= MOST_PADDED_PLACES ? places : 0;
  }

  private static BigDecimal sum(List<ResultRow> sums, boolean matched, int column, int places) {
    return sums.stream()
        .filter(
            row -> Boolean.parseBoolean(row.text(0)) == matched && !row.text(column + 1).isEmpty())
        .map(row -> new BigDecimal(row.text(column + 1)))
        .reduce(BigDecimal.valueOf(0, places), BigDecimal::add);
  }
}
