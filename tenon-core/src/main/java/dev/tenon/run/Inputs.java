package dev.tenon.run;

import dev.tenon.plan.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.plan.Sources;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.step.Lookup;
import dev.tenon.step.Lowering.Planned;
import dev.tenon.step.PipelineFile;
import dev.tenon.step.Read;
import dev.tenon.step.Step;
import dev.tenon.step.Write;
import dev.tenon.store.DatasetName;
import dev.tenon.store.Fingerprints;
import dev.tenon.store.StepState;
import dev.tenon.store.StoredTable;
import dev.tenon.table.Connector;
import dev.tenon.table.FileSources;
import dev.tenon.table.OldRows;
import dev.tenon.value.Declared;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives each step its rows: from files, a connector or the store. */
final class Inputs implements Sources {
  private final PipelineFile file;
  private final FileSources files;
  private final Connectors connectors;
  private final Memory memory;
  private final Collector collector;
  private final Function<ReadOptions, Source> whole;
  private final Map<String, Supplier<Increment>> reads = new LinkedHashMap<>();
  private final Map<Path, String> targets = new HashMap<>();

  /** The function reads all of a file or a connector's table. */
  Inputs(
      PipelineFile file,
      FileSources files,
      Connectors connectors,
      Memory memory,
      Collector collector,
      Function<ReadOptions, Source> whole) {
    this.file = file;
    this.files = files;
    this.connectors = connectors;
    this.memory = memory;
    this.collector = collector;
    this.whole = whole;
  }

  @Override
  public Intake read(String step) {
    try {
      return increment(step).intake();
    } catch (Collector.NoFileYet e) {
      throw Problem.of(
              "there is no file yet, so the columns of "
                  + Wording.printable(step)
                  + " are not known")
          .withHint("put its first file in place; until then a run does nothing")
          .exception();
    }
  }

  /** Reads once, and from then on gives the same rows or the same failure. */
  Increment increment(String step) {
    Supplier<Increment> result = reads.get(step);
    if (result == null) {
      try {
        Increment increment = open(step, definition(step, Read.class));
        result = () -> increment;
      } catch (TenonException | Collector.NoFileYet e) {
        result =
            () -> {
              throw e;
            };
      }
      reads.put(step, result);
    }
    return result.get();
  }

  private Increment open(String step, Read read) {
    ReadOptions options = read.options();
    Optional<Connector> connector = connectors.of(options.location());
    check(read, connector.isPresent());
    if (read.isIncremental()) {
      return connector.isPresent()
          ? collector.of(step, options, connector.get())
          : collector.ofFiles(step, read);
    }
    return read.static_() ? copy(step, options) : Increment.plain(all(options));
  }

  private static void check(Read read, boolean byConnector) {
    ReadOptions options = read.options();
    if (read.static_() && read.isIncremental()) {
      throw refusal("a read is static or incremental, not both", "remove one of them");
    } else if (DatasetName.isIn(options.location()) && !options.isBare()) {
      throw refusal(
          "a dataset is read whole, and as it was written",
          "remove the options but static:; a convert step can rename and retype");
    } else if (byConnector && read.archive() != null) {
      throw refusal("archive: is only for files", "use incremental: instead");
    } else if (!byConnector && options.query() != null) {
      throw refusal("query: is only for a database", "query a file with an sql step");
    } else if (!byConnector && read.isIncremental() && !"true".equals(options.incremental())) {
      throw refusal(
          "for files, incremental: is true or false",
          "only a table is read past the last value of a column");
    }
  }

  private static TenonException refusal(String message, String hint) {
    return Problem.of(message).withHint(hint).exception();
  }

  private Source all(ReadOptions options) {
    return DatasetName.isIn(options.location())
        ? memory.dataset(DatasetName.of(options.location())).open(memory.store().orElseThrow())
        : whole.apply(options);
  }

  /** A static source is read again if it is another, or is read in another way. */
  private Increment copy(String step, ReadOptions options) {
    String subject = Collector.subject(options);
    String manner = Collector.manner(options);
    Optional<StepState> kept =
        memory
            .remembered(step, StepState.Role.STATIC, subject)
            .filter(known -> known.subject().equals(subject) && known.options().equals(manner));
    if (kept.isPresent() && !memory.occasion().has(RunOption.REFRESH)) {
      return Increment.plain(
          memory.open(kept.get().table(), options.location()),
          "the copy in the store; --refresh reads it again");
    }
    Source source = all(options);
    return new Increment(
        new Intake(source, null, Keeping.KEEPS, List.of()),
        new StepState(
            StepState.Role.STATIC,
            subject,
            manner,
            null,
            source.rows(),
            false,
            StoredTable.empty(source.columns())),
        null);
  }

  @Override
  public @Nullable Source target(String step) {
    Write write = definition(step, Write.class);
    String location = write.write().value();
    if (DatasetName.isIn(location)) {
      String dataset = DatasetName.of(location).toChange();
      boolean afresh =
          memory.occasion().has(RunOption.RESET)
              && !memory.occasion().restarted().contains(dataset);
      return memory
          .latest(dataset)
          .filter(version -> !afresh && version.table().rows() > 0)
          .map(version -> version.open(memory.store().orElseThrow()))
          .orElse(null);
    } else if (connectors.of(location).isPresent()) {
      return null;
    }
    targets.put(files.target(location), Fingerprints.stamp(files.target(location)));
    List<String> text =
        write.types().stream()
            .filter(type -> type.value() == Declared.TEXT)
            .map(type -> type.key().value())
            .toList();
    return OldRows.read(
        files,
        write.options(List.of()),
        text,
        file.all(Write.class).values().stream().map(each -> each.options(List.of())).toList());
  }

  /** The files that are added to, each with its stamp when it was read. */
  Map<Path, String> targets() {
    return targets;
  }

  @Override
  public Backlog backlog(String step) {
    Optional<StepState> state =
        file.isIncremental() && file.all(Lookup.class).containsKey(step)
            ? memory.remembered(
                step, StepState.Role.WAITING, subject(definition(step, Lookup.class)))
            : Optional.empty();
    return new Backlog(
        state
            .filter(known -> known.table().rows() > 0)
            .map(known -> memory.open(known.table(), "the held rows"))
            .orElse(null),
        state.map(StepState::cursor).map(Long::valueOf).orElse(null),
        memory.occasion().has(RunOption.FLUSH));
  }

  /** Says so, where rows that would explain something were not kept. */
  void refuseIfRowsAreGone(List<Planned> steps) {
    for (Planned step : steps) {
      if (step.step() instanceof Read && read(step.written()).keeping() == Keeping.TOO_LATE) {
        throw refusal(
            "no new row has those values, and the rows that "
                + Wording.printable(step.written())
                + " read in earlier runs cannot be traced, as the store did not keep them",
            "it keeps them only where a step needs them all; look for the row in the outputs, or in the files");
      }
    }
  }

  /** What a renamed lookup is known by. */
  static String subject(Lookup lookup) {
    return Fingerprints.hash(lookup.time() == null ? "" : lookup.time().keys().get(0).value());
  }

  @Override
  public boolean isFirstRun() {
    return memory.occasion().has(RunOption.RESET)
        || memory.state().stream()
            .flatMap(state -> state.steps().values().stream())
            .noneMatch(step -> step.role() == StepState.Role.INCREMENTAL);
  }

  private <T extends Step> T definition(String step, Class<T> kind) {
    return kind.cast(Objects.requireNonNull(Objects.requireNonNull(file.steps().get(step)).step()));
  }
}
