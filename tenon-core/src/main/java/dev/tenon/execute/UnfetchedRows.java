package dev.tenon.execute;

import dev.tenon.compile.StepCompiler.Planned;
import dev.tenon.plan.Count;
import dev.tenon.plan.Source;
import dev.tenon.step.RowCounts;
import dev.tenon.step.RowOutcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Accounts for the rows that were left in their database, since no key could match them. */
final class UnfetchedRows {
  private final Map<String, Source.Whole> wholes = new HashMap<>();

  UnfetchedRows(List<Planned> steps) {
    for (Planned step : steps) {
      step.source().map(Source::whole).ifPresent(whole -> wholes.put(step.name().value(), whole));
    }
  }

  boolean isEmpty() {
    return wholes.isEmpty();
  }

  long rowsOf(String step, long fetched) {
    Source.Whole whole = wholes.get(step);
    return whole == null ? fetched : whole.rows();
  }

  /** The rowCounts that the input's rows would have had if all had been fetched. */
  RowCounts addTo(RowCounts rowCounts, ToLongFunction<Count> value) {
    Source.Whole whole = wholes.get(rowCounts.step());
    if (whole == null) {
      return rowCounts;
    }
    long alone = whole.rows() - value.applyAsLong(rowCounts.count(RowOutcome.MATCHED));
    long blank =
        Math.max(whole.blankKeys(), value.applyAsLong(rowCounts.count(RowOutcome.BLANK_KEY)));
    Map<RowOutcome, Count> counts = new HashMap<>(rowCounts.counts());
    counts.put(RowOutcome.BLANK_KEY, new Count.Known(blank));
    counts.put(RowOutcome.UNMATCHED, new Count.Known(alone - blank));
    counts.replace(RowOutcome.DROPPED, new Count.Known(alone));
    return new RowCounts(
        rowCounts.input(), rowCounts.step(), new Count.Known(whole.rows()), counts);
  }
}
