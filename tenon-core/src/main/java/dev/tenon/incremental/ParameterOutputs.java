package dev.tenon.incremental;

import dev.tenon.compile.PipelineFile;
import dev.tenon.compile.WriteDependencies;
import dev.tenon.store.Fingerprints;
import dev.tenon.store.OutputFacts;
import dev.tenon.store.PipelineState;
import dev.tenon.yaml.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Tells apart two uses of a parameter in the location of a write that adds new rows.
 *
 * <pre>
 * write log-${day}.csv                     each file is meant to have its own run's rows
 * filter r = ${r}, write out-${r}.csv      each file is meant to have its share of all rows,
 *                                          and would lack those that other values' runs read
 * </pre>
 */
public record ParameterOutputs(PipelineFile file, PipelineState state) {

  /** Whether a parameter names the write's location, and the last run left it no rows. */
  boolean startsAfresh(String step) {
    if (!isNamedByParameter(step) || !state.outputs().containsKey(step)) {
      return false;
    }
    String before =
        new OutputFacts(state).get(OutputFacts.Fact.PARAMETERS, step).orElse(sources(step) + " ");
    return before.equals(parameters(step)) || !before.startsWith(sources(step) + " ");
  }

  /** Another location that has a share of the rows which a reset would give this write. */
  Optional<String> sharedWith(String step) {
    String now = ReadFingerprint.plain(location(step).value());
    return Optional.ofNullable(state.outputs().get(step))
        .filter(last -> !ReadFingerprint.plain(last).equals(now) && startsAfresh(step))
        .or(() -> new OutputFacts(state).get(OutputFacts.Fact.SHARED_WITH, step))
        .filter(any -> isNamedByParameter(step));
  }

  /** Gives the work that saves this run's values. Ask before the run enters the history. */
  public Runnable recording(boolean reset) {
    WriteDependencies dependencies = new WriteDependencies(file);
    Map<String, String> shared = new HashMap<>();
    file.writes().keySet().stream()
        .filter(step -> isNamedByParameter(step) && dependencies.addsNewRows(step))
        .forEach(step -> shared.put(step, reset ? "" : sharedWith(step).orElse("")));
    OutputFacts facts = new OutputFacts(state);
    return () ->
        shared.forEach(
            (step, other) -> {
              facts.put(OutputFacts.Fact.PARAMETERS, step, parameters(step));
              facts.put(OutputFacts.Fact.SHARED_WITH, step, other);
            });
  }

  private boolean isNamedByParameter(String step) {
    return location(step).span().text().contains("${");
  }

  private Text location(String step) {
    return Objects.requireNonNull(file.writes().get(step)).write();
  }

  private String parameters(String step) {
    List<String> values = new WriteDependencies(file).rowParameters(step);
    return sources(step)
        + " "
        + (values.isEmpty() ? "" : Fingerprints.hash(String.join("\0", values)));
  }

  /** Other sources have other rows, of which no run has passed over any. */
  private String sources(String step) {
    return Fingerprints.hash(
        new WriteDependencies(file)
            .readsOf(step).stream()
                .map(read -> ReadFingerprint.plain(read.read().value()))
                .collect(Collectors.joining("\0")));
  }
}
