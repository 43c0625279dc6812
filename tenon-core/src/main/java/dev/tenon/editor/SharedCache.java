package dev.tenon.editor;

import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * Keeps a few costly things while they are fresh. Each is made once however many threads ask, and
 * is closed only when the last has given it back.
 */
final class SharedCache<T extends SharedCache.Item> implements AutoCloseable {

  /** Something that holds scratch files. */
  interface Item extends AutoCloseable {
    boolean isFresh();

    @Override
    void close();
  }

  /** One use of an item, which ends when this is closed. */
  final class Loan implements AutoCloseable {
    private final Slot slot;

    private Loan(Slot slot) {
      this.slot = slot;
    }

    T item() {
      return slot.item.join();
    }

    @Override
    public void close() {
      release(slot);
    }
  }

  private final class Slot {
    final CompletableFuture<T> item = new CompletableFuture<>();

    /** The cache itself counts as one user. */
    int holders = 1;
  }

  private final int capacity;
  private final LinkedHashMap<Object, Slot> slots = new LinkedHashMap<>(16, 0.75f, true);

  SharedCache(int capacity) {
    this.capacity = capacity;
  }

  Loan borrow(Object key, Supplier<T> maker) {
    Slot mine = new Slot();
    Slot slot = claim(key, mine);
    try {
      if (slot == mine) {
        make(key, slot, maker);
      }
      slot.item.join();
      return new Loan(slot);
    } catch (CompletionException | CancellationException e) {
      release(slot);
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private void make(Object key, Slot slot, Supplier<T> maker) {
    try {
      slot.item.complete(maker.get());
    } catch (RuntimeException | Error e) {
      synchronized (this) {
        slots.remove(key, slot);
      }
      slot.item.completeExceptionally(e);
    }
  }

  private synchronized Slot claim(Object key, Slot fresh) {
    Slot slot = slots.get(key);
    if (slot == null || (slot.item.isDone() && !slot.item.join().isFresh())) {
      Optional.ofNullable(slots.put(key, fresh)).ifPresent(this::release);
      slot = fresh;
    }
    slot.holders++;
    if (slots.size() > capacity) {
      Optional.ofNullable(slots.remove(slots.keySet().iterator().next())).ifPresent(this::release);
    }
    return slot;
  }

  private synchronized void release(Slot slot) {
    if (--slot.holders == 0 && slot.item.isDone() && !slot.item.isCompletedExceptionally()) {
      slot.item.join().close();
    }
  }

  /** Drops everything; the cache can still be used. */
  @Override
  public synchronized void close() {
    slots.values().forEach(this::release);
    slots.clear();
  }
}
