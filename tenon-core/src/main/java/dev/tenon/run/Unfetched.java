package dev.tenon.run;

import dev.tenon.plan.Count;
import dev.tenon.plan.Source;
import dev.tenon.step.Fate;
import dev.tenon.step.Fates;
import dev.tenon.step.Lowering.Planned;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Accounts for the rows that were left in their database, since no key could match them. */
final class Unfetched {
  private final Map<String, Source.Whole> wholes = new HashMap<>();

  Unfetched(List<Planned> steps) {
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

  /** The fates that the input's rows would have had if all had been fetched. */
  Fates addTo(Fates fates, ToLongFunction<Count> value) {
    Source.Whole whole = wholes.get(fates.step());
    if (whole == null) {
      return fates;
    }
    long alone = whole.rows() - value.applyAsLong(fates.count(Fate.MATCHED));
    long blank = Math.max(whole.blankKeys(), value.applyAsLong(fates.count(Fate.BLANK_KEY)));
    Map<Fate, Count> counts = new HashMap<>(fates.counts());
    counts.put(Fate.BLANK_KEY, new Count.Known(blank));
    counts.put(Fate.UNMATCHED, new Count.Known(alone - blank));
    counts.replace(Fate.DROPPED, new Count.Known(alone));
    return new Fates(fates.input(), fates.step(), new Count.Known(whole.rows()), counts);
  }
}
