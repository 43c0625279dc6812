package dev.tenon.connector.file.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Puts small neighbours together, as a task for each would cost more than its work. */
final class TaskBatches {
  private TaskBatches() {}

  /** In order. Each batch is one item, or no larger than the limit. */
  static <T> List<List<T>> of(List<T> items, ToLongFunction<T> size, long limit) {
    List<List<T>> batches = new ArrayList<>();
    long filled = 0;
    for (T item : items) {
      long own = size.applyAsLong(item);
      if (batches.isEmpty() || filled + own > limit) {
        batches.add(new ArrayList<>());
        filled = 0;
      }
      batches.get(batches.size() - 1).add(item);
      filled += own;
    }
    return batches;
  }
}
