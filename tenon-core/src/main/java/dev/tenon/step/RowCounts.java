package dev.tenon.step;

import dev.tenon.plan.Count;
import java.util.EnumMap;
import java.util.Map;

/**
 * What becomes of one input's rows in a step, for the ledger. Of 10 orders joined to customers, 7
 * may be {@code MATCHED}, 2 {@code UNMATCHED} and 1 {@code BLANK_KEY}. Those must add up to the
 * rows; the 2 of the 7 that are {@code LOOSE} are counted besides.
 */
public record RowCounts(String input, String step, Count rows, Map<RowOutcome, Count> counts) {

  /** Every row goes on. */
  public static RowCounts allKept(Input input) {
    return of(input).with(RowOutcome.MATCHED, input.table().rows());
  }

  public static RowCounts of(Input input) {
    return new RowCounts(input.name(), input.step(), input.table().rows(), Map.of());
  }

  public RowCounts with(RowOutcome outcome, Count count) {
    Map<RowOutcome, Count> all = new EnumMap<>(RowOutcome.class);
    all.putAll(counts);
    all.put(outcome, count);
    return new RowCounts(input, step, rows, all);
  }

  /** The rows that found no partner, whether their key is filled or blank. */
  public Count withoutPartner() {
    return count(RowOutcome.UNMATCHED).plus(count(RowOutcome.BLANK_KEY));
  }

  public Count count(RowOutcome outcome) {
    return counts.getOrDefault(outcome, Count.zero());
  }
}
