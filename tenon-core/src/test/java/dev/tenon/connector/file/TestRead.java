package dev.tenon.connector.file;

import dev.tenon.option.Formulas;
import dev.tenon.option.LayoutOptions;
import dev.tenon.option.MissingColumns;
import dev.tenon.option.ReadOptions;
import dev.tenon.option.TextOptions;
import dev.tenon.problem.Fix;
import dev.tenon.value.DeclaredType;
import dev.tenon.yaml.PerColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The options of a read, set by their names in a pipeline. */
record TestRead(String location, Map<String, Object> given) {

  TestRead(String location) {
    this(location, Map.of());
  }

  TestRead with(String option, Object value) {
    Map<String, Object> more = new HashMap<>(given);
    more.put(option, value);
    return new TestRead(location, more);
  }

  TestRead with(Fix fix) {
    Map<String, Object> more = new HashMap<>(given);
    more.putAll(fix.set());
    return new TestRead(location, more);
  }

  TestRead typed(String column, DeclaredType type) {
    return with("types", Map.of(column, type));
  }

  ReadOptions options() {
    ReadOptions options = ReadOptions.of(location);
    for (Map.Entry<String, Object> option : given.entrySet()) {
      options = options.with(option.getKey(), typedValue(option.getKey(), option.getValue()));
    }
    return options;
  }

  private static Object typedValue(String key, Object value) {
    return switch (key) {
      case "sheet", "blanks" -> value instanceof List<?> ? value : List.of(value);
      case "date_format" ->
          PerColumn.all(
              (value instanceof List<?> list ? list : List.of(value))
                  .stream().map(String::valueOf).toList());
      case "header_row" ->
          (value instanceof List<?> list ? list : List.of(value))
              .stream().map(String::valueOf).toList();
      case "first_row" -> Integer.valueOf(value.toString());
      case "captions" -> LayoutOptions.Captions.valueOf(value.toString().toUpperCase(Locale.ROOT));
      case "quotes" -> TextOptions.Quotes.valueOf(value.toString().toUpperCase(Locale.ROOT));
      case "totals" -> LayoutOptions.Totals.valueOf(value.toString().toUpperCase(Locale.ROOT));
      case "missing" -> MissingColumns.BLANK;
      case "formulas" -> Formulas.KEEP;
      default -> value;
    };
  }
}
