package dev.tenon.yaml;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One key of a mapping, and its value. */
public record Entry<V>(Text key, V value) {

  static <V, R> Map<String, R> toMap(List<Entry<V>> entries, Function<V, R> value) {
    Map<String, R> map = new LinkedHashMap<>();
    entries.forEach(entry -> map.put(entry.key().value(), value.apply(entry.value())));
    return map;
  }
}
