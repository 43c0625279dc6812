package dev.tenon.yaml;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Texts for a table's columns, written as one list for all, or as a mapping from column to list.
 *
 * @param others for each column that is not named; in a mapping, their key is {@link #OTHERS}
 */
public record PerColumn(List<String> others, Map<String, List<String>> named)
    implements Serializable {
  public static final String OTHERS = "*";

  public static PerColumn all(List<String> texts) {
    return new PerColumn(texts, Map.of());
  }

  static PerColumn of(Map<String, List<String>> mapping) {
    Map<String, List<String>> named = new TreeMap<>(mapping);
    named.remove(OTHERS);
    return new PerColumn(
        mapping.getOrDefault(OTHERS, List.of()), Collections.unmodifiableMap(named));
  }

  /** Stores hold a hash of this, so it must stay the same. */
  @Override
  public String toString() {
    return named.isEmpty() ? others.toString() : others + " " + named;
  }
}
