package dev.tenon.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes a pipeline step by step, with the names that YAML uses. A value is text, a number, a
 * boolean, a path, or a list or an ordered map of those.
 */
public final class PipelineBuilder {
  private static final Pattern PLAIN =
      Pattern.compile("[\\p{L}\\p{N}_./]([\\p{L}\\p{M}\\p{N}_./* -]*[^\\s])?");

  private final StringBuilder steps = new StringBuilder();

  PipelineBuilder() {}

  /** Starts a step, as in {@code step("joined", "join", List.of("a", "b"))}. */
  public PipelineBuilder step(String name, String kind, Object value) {
    steps.append("  ").append(quoted(name)).append(":\n");
    return option(kind, value);
  }

  /** Adds an option to the last step, unless its value is null. */
  public PipelineBuilder option(String key, @Nullable Object value) {
    if (steps.isEmpty()) {
      throw new IllegalStateException("an option needs a step before it");
    }
    if (value != null) {
      steps.append("    ").append(quoted(key)).append(": ").append(spelled(value)).append('\n');
    }
    return this;
  }

  /** The pipeline, with paths relative to the folder. */
  public Pipeline build(Path folder) {
    return Pipeline.of("steps:\n" + steps, folder);
  }

  /** Text that is not searched for {@code ${parameters}}. */
  public static String verbatim(String text) {
    return text.replace("${", "$${");
  }

  /** A value as YAML, on one line. */
  public static String spelled(Object value) {
    if (value instanceof List<?> list) {
      return list.stream()
          .map(PipelineBuilder::spelled)
          .collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> spelled(entry.getKey()) + ": " + spelled(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return quoted(value.toString());
  }

  private static String quoted(String text) {
    if (PLAIN.matcher(text).matches()
        && Character.isLetterOrDigit(text.charAt(text.length() - 1))) {
      return text;
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        quoted.append('\\').append(c);
      } else if (Character.isISOControl(c) || c == '\u2028' || c == '\u2029' || c >= '\ufeff') {
        quoted.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
