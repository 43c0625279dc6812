package dev.tenon.connector;

import dev.tenon.option.ReadOptions;
import java.nio.file.Path;
import java.util.Set;

/**
 * Declares one kind of location, such as {@code table:crm/customers}. To add one, implement this
 * and a {@link Connector}, and list it in {@code Locations} or, from another module, as a service.
 *
 * <p>A provider holds no state, and opens nothing: it is asked before any step runs.
 */
public interface LocationProvider {
  /** What stands before the colon in its locations: small letters, at least two. */
  String scheme();

  /** One such location, as messages call it: "a topic". */
  String description();

  /**
   * The keys of the read options that it takes, mostly as {@code Option.keysOf} gives them for
   * whole groups. Any other is refused before its connector is asked. Every location takes {@code
   * static}.
   */
  Set<String> readOptions();

  /** Likewise for a write, besides the options that say how new rows meet the old. */
  default Set<String> writeOptions() {
    return Set.of();
  }

  /** What to do about an option that it does not take. */
  default String optionAdvice(String option) {
    return "remove it";
  }

  default Set<Ability> abilities() {
    return Set.of();
  }

  default boolean has(Ability ability) {
    return abilities().contains(ability);
  }

  /** Whether a read would take in what is written to an output of this same kind. */
  default boolean wouldRead(Path folder, ReadOptions read, String output) {
    return read.location().equals(output);
  }

  /** Whether a write to the output, of this same kind, may change the read's fingerprint. */
  default boolean sharesFingerprint(String read, String output) {
    return false;
  }

  /** Called at most once in a pass over a pipeline. It should connect to nothing until it must. */
  Connector connect(Connector.Context context);
}
