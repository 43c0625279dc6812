package dev.tenon.compile;

import dev.tenon.problem.Fix;
import dev.tenon.value.Names;
import dev.tenon.yaml.Entry;
import dev.tenon.yaml.Node;
import dev.tenon.yaml.PerColumn;
import dev.tenon.yaml.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a fix what its step already says, since applying a fix replaces whole options.
 *
 * <pre>
 * the step has   types: {id: "${kind}"}
 * the fix needs  types: {zip: text}
 * so it sets     types: {id: "${kind}", zip: text}
 * </pre>
 *
 * <p>Entries are copied as they are written, so a parameter stays one and its value is not shown.
 */
final class FixMerger {
  /** The options that take a list. A fix adds to these, and to any mapping. */
  private static final Set<String> LISTS = Set.of("blanks", "date_format");

  /** The option that takes either a list or a mapping. */
  private static final String PER_COLUMN = "date_format";

  private FixMerger() {}

  /** Empty where the fix would overwrite a parameter, or repeat a line that may hold a secret. */
  static Optional<Fix> merge(Fix fix, Node.Mapping options) {
    Map<String, Object> set = new LinkedHashMap<>();
    fix.set().forEach((option, value) -> set.put(option, escaped(value)));
    for (Map.Entry<String, Object> option : set.entrySet()) {
      Node old = options.get(option.getKey()).orElse(null);
      Object merged = old == null ? option.getValue() : merged(option, old);
      if (merged == null) {
        return Optional.empty();
      }
      option.setValue(merged);
    }
    return Optional.of(new Fix(fix.label(), fix.step(), set));
  }

  private static @Nullable Object merged(Map.Entry<String, Object> option, Node old) {
    Object value = option.getValue();
    boolean perColumn = option.getKey().equals(PER_COLUMN);
    if (perColumn && old instanceof Node.Mapping && !(value instanceof Map)) {
      value = Map.of(PerColumn.OTHERS, value);
    }
    if (value instanceof Map<?, ?> added) {
      Map<Object, Object> all = new LinkedHashMap<>();
      if (perColumn && !(old instanceof Node.Mapping)) {
        if (!items(old).allMatch(FixMerger::isShown)) {
          return null;
        }
        all.put(PerColumn.OTHERS, written(old));
      }
      List<String> replaced = added.keySet().stream().map(key -> Names.fold("" + key)).toList();
      for (Entry<Node> entry : items(old).flatMap(FixMerger::entries).toList()) {
        boolean stays = !replaced.contains(Names.fold(entry.key().value()));
        if (stays
            ? !items(entry.value()).allMatch(FixMerger::isShown)
            : items(entry.value()).anyMatch(FixMerger::hasParameter)) {
          return null;
        } else if (stays) {
          all.put(entry.key().value(), written(entry.value()));
        }
      }
      all.putAll(added);
      return all;
    } else if (LISTS.contains(option.getKey())) {
      Stream<?> added = value instanceof List<?> list ? list.stream() : Stream.of(value);
      return items(old).allMatch(FixMerger::isShown)
          ? Stream.concat(items(old).map(item -> ((Text) item).value()), added).distinct().toList()
          : null;
    }
    return hasParameter(old) ? null : value;
  }

  /** A text, or a list of texts. */
  private static Object written(Node node) {
    return node instanceof Text text ? text.value() : items(node).map(FixMerger::written).toList();
  }

  private static Stream<Node> items(Node node) {
    return node instanceof Node.Sequence list ? list.items().stream() : Stream.of(node);
  }

  private static Stream<Entry<Node>> entries(Node node) {
    return node instanceof Node.Mapping mapping ? mapping.entries().stream() : Stream.empty();
  }

  private static boolean isShown(Node node) {
    return node instanceof Text && node.span().place().excerpt() != null;
  }

  private static boolean hasParameter(Node node) {
    return node instanceof Text text && text.value().contains("${");
  }

  /** Text from the data, such as a sheet's name, must not be taken for a parameter. */
  private static Object escaped(Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      map.forEach((key, item) -> copy.put(escaped(key), escaped(item)));
      return copy;
    } else if (value instanceof List<?> list) {
      return list.stream().map(FixMerger::escaped).toList();
    }
    return value instanceof String text ? text.replace("${", "$${") : value;
  }
}
