package dev.tenon.problem;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A change to one step's options that settles a problem.
 *
 * <p>The code that finds a problem gives only what is new, such as {@code types: {zip: text}}.
 * Before a caller sees the fix, it gains its step and the entries that the step already has.
 *
 * @param label what choosing it means, as on a button
 * @param step the step to change; null until that is known
 * @param set the options to replace, as the pipeline would spell them. Each value is a string, a
 *     number, or a list or map of those
 */
public record Fix(String label, @Nullable String step, Map<String, Object> set)
    implements Serializable {

  public static Fix of(String label, String option, Object value) {
    return new Fix(label, null, Map.of(option, value));
  }

  /** Aims a fix that has no step at the one given. */
  public Fix orIn(@Nullable String fallback) {
    return step == null ? new Fix(label, fallback, set) : this;
  }

  /** The last lines of a hint that offers several readings: each fix's options, and its label. */
  public static String listing(List<Fix> fixes) {
    int width =
        fixes.stream()
            .mapToInt(fix -> fix.toString().length())
            .filter(length -> length < 40)
            .max()
            .orElse(1);
    return fixes.stream()
        .map(fix -> ("\n  %-" + width + "s   %s").formatted(fix, fix.label))
        .collect(
            Collectors.joining(
                "", fixes.size() == 1 ? "add to the read:" : "add one of these to the read:", ""));
  }

  /** The options as a hint spells them: {@code decimal: ","}. */
  @Override
  public String toString() {
    return entries(set);
  }

  private static String entries(Map<?, ?> map) {
    return map.entrySet().stream()
        .map(entry -> yaml(entry.getKey(), "'") + ": " + yaml(entry.getValue(), "\""))
        .collect(Collectors.joining(", "));
  }

  private static String yaml(Object value, String quote) {
    if (value instanceof Map<?, ?> map) {
      return "{" + entries(map) + "}";
    } else if (value instanceof List<?> list) {
      return list.stream().map(item -> yaml(item, quote)).toList().toString();
    }
    String text = Wording.printable(value.toString());
    return value instanceof Number || text.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_ ./()-]*")
        ? text
        : quote + text.replace(quote, quote.equals("'") ? "''" : "\\\"") + quote;
  }
}
