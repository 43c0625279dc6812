package dev.tenon.compile;

import dev.tenon.compile.PipelineFile.Definition;
import dev.tenon.step.Step;
import dev.tenon.step.io.Read;
import dev.tenon.step.reshape.Sql;
import dev.tenon.yaml.Code;
import dev.tenon.yaml.Entry;
import dev.tenon.yaml.Pairs;
import dev.tenon.yaml.Text;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the one step that takes another's rows, before any is lowered. It goes by names alone, so a
 * column that is called like the step counts as a second reader: that only costs time.
 */
public final class SoleConsumer {
  private SoleConsumer() {}

  public static Optional<Definition> of(PipelineFile file, String name) {
    List<Definition> readers =
        file.steps().values().stream().filter(step -> mayRead(step, name)).toList();
    return readers.size() == 1 ? Optional.of(readers.get(0)) : Optional.empty();
  }

  static boolean mayRead(Definition definition, String name) {
    Step step = definition.step();
    String folded = name.toLowerCase(Locale.ROOT);
    if (step == null) {
      return true;
    } else if (step instanceof Read) {
      return false;
    } else if (step instanceof Sql query) {
      return name.contains("\"")
          || query.sql().text().value().toLowerCase(Locale.ROOT).contains(folded);
    }
    Map<String, @Nullable Object> options = options(step);
    boolean fromAbove = options.containsKey("from") && options.get("from") == null;
    return (fromAbove && name.equals(definition.above())) || names(step, folded);
  }

  /** As itself, or as the input of a side table. */
  private static boolean names(@Nullable Object value, String name) {
    if (value instanceof Text text) {
      String given = text.value().toLowerCase(Locale.ROOT);
      return given.equals(name) || given.endsWith("." + name);
    } else if (value instanceof List<?> list) {
      return list.stream().anyMatch(item -> names(item, name));
    } else if (value instanceof Entry<?> entry) {
      return names(entry.key(), name) || names(entry.value(), name);
    }
    return value instanceof Record
        && !(value instanceof Code || value instanceof Pairs)
        && options(value).values().stream().anyMatch(option -> names(option, name));
  }

  /** The names of the options that were given. */
  static List<String> given(Step step) {
    return options(step).entrySet().stream()
        .filter(option -> option.getValue() != null)
        .filter(option -> !List.of(false, List.of()).contains(option.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  private static Map<String, @Nullable Object> options(Object record) {
    Map<String, @Nullable Object> options = new LinkedHashMap<>();
    try {
      for (RecordComponent component : record.getClass().getRecordComponents()) {
        options.put(component.getName(), component.getAccessor().invoke(record));
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return options;
  }
}
