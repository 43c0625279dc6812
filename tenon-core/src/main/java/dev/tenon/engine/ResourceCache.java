package dev.tenon.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Keeps what is costly to make, as from one run of a watch to the next. It is for one thread. */
public final class ResourceCache implements AutoCloseable {
  private final Map<String, Kept> slots = new HashMap<>();

  /** Something that can be kept. */
  public interface Item {
    void close();
  }

  private record Kept(Object version, Item item) {}

  /** What the slot holds, which is made anew if its version is another. */
  public <T extends Item> T get(String slot, Object version, Class<T> kind, Supplier<T> maker) {
    Kept kept = slots.get(slot);
    if (kept == null || !kept.version().equals(version)) {
      drop(slot);
      kept = new Kept(version, maker.get());
      slots.put(slot, kept);
    }
    return kind.cast(kept.item());
  }

  void drop(String slot) {
    Kept kept = slots.remove(slot);
    if (kept != null) {
      kept.item().close();
    }
  }

  @Override
  public void close() {
    List.copyOf(slots.keySet()).forEach(this::drop);
  }
}
