package dev.tenon.step;

import dev.tenon.yaml.Text;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A kind of step. Each is a record whose components are its options, the first being the key that
 * names the kind. The binder, the JSON Schema and the reference all read that record, so they
 * cannot disagree.
 *
 * <p>A step must give {@link #lower} and {@link #inputs}. The other methods declare what the
 * compiler needs to know before any step is lowered, so they may look only at the step's own
 * options. Their defaults claim nothing, which suits a step that only transforms rows.
 */
public interface Step {
  String FROM = "The step to take rows from; by default the one above.";

  /**
   * Checks the step against its inputs and builds its plan. That is one pass, so what {@code
   * validate} accepts is what runs. It may be called twice: see {@link RowScope}.
   *
   * @throws dev.tenon.problem.TenonException where not even its columns can be known
   */
  Lowered lower(Scope scope);

  /**
   * Every table that the options name as an input, in order. One that is left out may be given only
   * some of its rows, as the compiler takes it that nothing else needs them.
   */
  List<InputUse> inputs();

  /** For a step that finds its inputs only while it is lowered: whether this may be one. */
  default boolean mayAlsoRead(String table) {
    return false;
  }

  /**
   * Present if this input's rows matter only where their keys match another's, so that the rest
   * need not be read. The rest must be unable to reach the result or to fail a guard.
   */
  default Optional<KeyDemand> keysNeededOf(String table) {
    return Optional.empty();
  }

  /** Whether the result is some of the rows of the first input, unchanged. */
  default boolean selectsRows() {
    return false;
  }

  /** Whether the result is the rows that the first input gives in this run, with columns added. */
  default boolean extendsRows() {
    return false;
  }

  /** Whether the step keeps one row of each key, so that a row that is read twice counts once. */
  default boolean dropsRepeats() {
    return false;
  }

  /** Whether the step chooses among the versions of this input's rows itself, and so wants all. */
  default boolean takesHistoryOf(String table) {
    return false;
  }

  /** What to tell a user who appends the result, though it depends on earlier rows. */
  default Optional<String> appendHint() {
    return Optional.empty();
  }

  /** For a step that may hold rows back between runs: the column of their times, or "". */
  default Optional<String> holdsRowsBy() {
    return Optional.empty();
  }

  /** Where a source reads, or an output writes. */
  default Optional<Text> location() {
    return Optional.empty();
  }

  /** How long the step holds a row of a stream back. */
  default Duration holdTime() {
    return Duration.ZERO;
  }

  /** Whether this is a source that gives only the rows that no earlier run has read. */
  default boolean isIncremental() {
    return false;
  }

  /** Whether this is an incremental source whose rows never end, such as a topic. */
  default boolean isStream() {
    return false;
  }

  /** Whether the step writes the rows of its input to a place outside the pipeline. */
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

  static String kindOf(Class<? extends Step> step) {
    return step.getSimpleName().toLowerCase(Locale.ROOT);
  }

  /** What the keys that the store may keep for this step are known by, should it be renamed. */
  default Optional<String> keepsKeysBy() {
    return Optional.empty();
  }
}
