package dev.tenon.incremental;

import dev.tenon.compile.PipelineFile;
import dev.tenon.compile.WriteDependencies;
import dev.tenon.connector.Ability;
import dev.tenon.connector.registry.Connectors;
import dev.tenon.option.WriteOptions;
import dev.tenon.problem.Problems;
import dev.tenon.problem.Wording;
import dev.tenon.step.io.Write;
import dev.tenon.store.Fingerprints;
import dev.tenon.store.OutputFacts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Decides what a reset does with the files, tables and topics that a pipeline adds new rows to.
 *
 * <p>A file is the pipeline's own if the pipeline made it, and nothing else has changed it since. A
 * reset makes such a file again. Any other output that is appended to, and has rows, would get them
 * a second time. Make this before the run changes any file.
 */
public final class ResetOutputs {
  private final PipelineFile file;
  private final Connectors connectors;
  private final StoreSession stored;
  private final Map<String, Write> writes;
  private final Set<Path> own = new HashSet<>();
  private final Set<String> empty = new HashSet<>();

  ResetOutputs(PipelineFile file, Connectors connectors, StoreSession stored) {
    this.file = file;
    this.connectors = connectors;
    this.stored = stored;
    WriteDependencies dependencies = new WriteDependencies(file);
    writes = new LinkedHashMap<>(file.writes());
    writes.keySet().removeIf(step -> !dependencies.addsNewRows(step));
    writes.forEach(
        (step, write) ->
            // A topic or a table may no longer have the rows that the file got from it.
            target(write)
                .filter(
                    path ->
                        dependencies.readsOf(step).stream()
                            .allMatch(read -> read.has(Ability.LOCAL_FILES)))
                .filter(path -> !Files.exists(path) || isAsLeft(path))
                .ifPresent(own::add));
  }

  private boolean isAsLeft(Path path) {
    return facts()
        .get(OutputFacts.Fact.OWN_FILE, name(path))
        .filter(
            mark ->
                mark.endsWith(" " + Fingerprints.stamp(path))
                    || mark.startsWith(Fingerprints.hash(path) + " "))
        .isPresent();
  }

  /** Whether this run drops the old rows of the write's file. */
  boolean rebuilds(String step) {
    Write write = writes.get(step);
    return stored.request().reset()
        && write != null
        && target(write).filter(own::contains).isPresent()
        && !stored.request().restarted().contains(key(write));
  }

  /** What a reset would do wrong, each with the way to prevent it. */
  List<String> harms() {
    List<String> harms = new ArrayList<>();
    ParameterOutputs parameters = new ParameterOutputs(file, stored.state().orElseThrow());
    writes.forEach(
        (step, write) -> {
          String location = Wording.printable(write.write().value());
          parameters
              .sharedWith(step)
              .ifPresent(
                  other ->
                      harms.add(
                          "give "
                              + location
                              + " the rows of "
                              + Wording.printable(other)
                              + " too: remove the outputs of the parameter's other values, and add --from-now"));
          if (write.has(Ability.IN_STORE)
              || write.modeOrDefault() != WriteOptions.Mode.APPEND
              || stored.request().restarted().contains(key(write))) {
            return;
          }
          if (rebuilds(step) || !hasRows(write)) {
            empty.add(key(write));
          } else {
            harms.add(
                "add rows a second time to "
                    + location
                    + (write.has(Ability.LOCAL_FILES)
                        ? ", which may also hold rows that it cannot make again: move the file aside"
                        : write.has(Ability.MESSAGES)
                            ? ": write to a new topic"
                            : ": empty the table, or write to a new one"));
          }
        });
    return harms;
  }

  private boolean hasRows(Write write) {
    String location = write.write().value();
    return write.has(Ability.MESSAGES)
        ? stored.state().orElseThrow().outputs().containsValue(location)
        : connectors.of(location).hasRows(write.options(List.of()));
  }

  /** Within the commit's transaction, once the files are in place. */
  public void record() {
    for (Path path : own) {
      if (Files.exists(path)) {
        String mark = Fingerprints.hash(path) + " " + Fingerprints.stamp(path);
        facts().put(OutputFacts.Fact.OWN_FILE, name(path), mark);
      }
    }
    // The pipelines that a folder's reset comes to later add their rows to these.
    stored.request().restarted().addAll(empty);
  }

  private String key(Write write) {
    return target(write).map(Path::toString).orElse(write.write().value())
        + "\0"
        + write.file().sheet();
  }

  /** One that cannot be written is reported when its step is lowered. */
  private Optional<Path> target(Write write) {
    return write.has(Ability.LOCAL_FILES)
        ? new Problems().attempt(() -> connectors.files().sources().target(write.write().value()))
        : Optional.empty();
  }

  private String name(Path path) {
    return stored.store().orElseThrow().nameOf(path);
  }

  private OutputFacts facts() {
    return new OutputFacts(stored.state().orElseThrow());
  }
}
