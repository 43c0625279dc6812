package dev.tenon.match.fuzzy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Runs a long loop on several threads, and reports its progress from 0 to 1. */
record ParallelLoop(int threads, DoubleConsumer progress) {
  private static final int BATCH = 256;

  /** A loop whose progress counts as the part from {@code start} to {@code end} of this one's. */
  ParallelLoop from(double start, double end) {
    return new ParallelLoop(threads, done -> progress.accept(start + done * (end - start)));
  }

  /** Each thread gets a worker of its own. What a worker does must not depend on which it is. */
  void forEach(int count, Supplier<IntConsumer> workers) {
    AtomicInteger next = new AtomicInteger();
    Runnable loop =
        () -> {
          IntConsumer worker = workers.get();
          for (int start; (start = next.getAndAdd(BATCH)) < count; ) {
            progress.accept((double) start / count);
            for (int index = start; index < Math.min(count, start + BATCH); index++) {
              worker.accept(index);
            }
          }
        };
    List<CompletableFuture<Void>> others = new ArrayList<>();
    for (int thread = 1; thread < Math.min(threads, count / BATCH); thread++) {
      others.add(CompletableFuture.runAsync(loop, task -> new Thread(task, "tenon-match").start()));
    }
    try {
      loop.run();
      others.forEach(CompletableFuture::join);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      next.set(count);
    }
  }
}
