package dev.tenon.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Puts together the lists of fields, values and sort keys that plans are made of. */
public final class Lists {
  private Lists() {}

  /** A new list with the items of each part in turn. */
  @SafeVarargs
  public static <T> List<T> concat(Collection<? extends T>... parts) {
    List<T> all = new ArrayList<>();
    for (Collection<? extends T> part : parts) {
      all.addAll(part);
    }
    return all;
  }
}
