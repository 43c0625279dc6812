package dev.tenon.connector.file;

import dev.tenon.plan.ReadOptions;
import dev.tenon.plan.TopicOptions;
import dev.tenon.value.DeclaredType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The options of a read, set by their names in a pipeline. */
record Read(String location, Map<String, Object> given) {

  Read(String location) {
    this(location, Map.of());
  }

  Read with(String option, Object value) {
    Map<String, Object> more = new HashMap<>(given);
    more.put(option, value);
    return new Read(location, more);
  }

  Read typed(String column, DeclaredType type) {
    return with("types", Map.of(column, type));
  }

  ReadOptions options() {
    return new ReadOptions(
        location,
        (String) given.get("sheet"),
        (Integer) given.get("header_row"),
        (String) given.get("range"),
        (String) given.get("zone"),
        (String) given.get("separator"),
        (String) given.get("encoding"),
        list("date_format"),
        (String) given.get("decimal"),
        list("blanks"),
        map("types", DeclaredType.class),
        map("rename", String.class),
        given.containsKey("totals") ? given.get("totals").equals("drop") : null,
        given.containsKey("missing"),
        (String) given.get("source_column"),
        given.containsKey("formulas"),
        null,
        null,
        TopicOptions.NONE);
  }

  private List<String> list(String option) {
    Object value = given.getOrDefault(option, List.of());
    return value instanceof List<?> items
        ? items.stream().map(String::valueOf).toList()
        : List.of((String) value);
  }

  private <T> Map<String, T> map(String option, Class<T> type) {
    Map<String, T> map = new HashMap<>();
    ((Map<?, ?>) given.getOrDefault(option, Map.of()))
        .forEach((key, value) -> map.put((String) key, type.cast(value)));
    return map;
  }
}
