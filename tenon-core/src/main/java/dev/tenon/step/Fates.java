package dev.tenon.step;

import dev.tenon.plan.Count;
import java.util.EnumMap;
import java.util.Map;

/** What becomes of one input's rows in a step. */
public record Fates(String input, String step, Count rows, Map<Fate, Count> counts) {

  /** Every row goes on. */
  static Fates allKept(Input input) {
    return of(input).with(Fate.MATCHED, input.table().rows());
  }

  static Fates of(Input input) {
    return new Fates(input.name(), input.step(), input.table().rows(), Map.of());
  }

  Fates with(Fate fate, Count count) {
    Map<Fate, Count> all = new EnumMap<>(Fate.class);
    all.putAll(counts);
    all.put(fate, count);
    return new Fates(input, step, rows, all);
  }

  public Count count(Fate fate) {
    return counts.getOrDefault(fate, Count.zero());
  }
}
