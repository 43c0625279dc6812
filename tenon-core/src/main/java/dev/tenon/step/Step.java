package dev.tenon.step;

import java.util.List;
import java.util.Locale;

/**
 * A kind of step. Each is a record whose components are its options, the first being the key that
 * names the kind. The binder, the JSON Schema and the reference all derive from that record.
 */
public interface Step {
  String FROM = "The step to take rows from; by default the one above.";

  default List<InputUse> inputs() {
    return List.of();
  }

  /** Whether this is a source that gives only the rows that no earlier run has read. */
  default boolean isIncremental() {
    return false;
  }

  /** Whether this is an incremental source whose rows never end, such as a topic. */
  default boolean isStream() {
    return false;
  }

  /** Whether the step writes its rows to a place outside the pipeline. */
  default boolean isOutput() {
    return false;
  }

  /** For an output: whether the rows that are there already stay. */
  default boolean adds() {
    return false;
  }

  /** The key that names this kind of step in a pipeline, such as {@code join}. */
  default String kind() {
    return kindOf(getClass());
  }

  /**
   * Checks the step against its inputs and builds its plan, in one pass.
   *
   * @throws TenonException where not even its columns can be known
   */
  Lowered lower(Scope scope);

  static String kindOf(Class<? extends Step> step) {
    return step.getSimpleName().toLowerCase(Locale.ROOT);
  }
}
