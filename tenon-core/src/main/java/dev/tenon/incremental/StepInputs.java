package dev.tenon.incremental;

import dev.tenon.compile.PipelineFile;
import dev.tenon.compile.StepCompiler.Planned;
import dev.tenon.compile.StreamRoles;
import dev.tenon.connector.Connector;
import dev.tenon.connector.Connectors;
import dev.tenon.connector.file.ExistingRows;
import dev.tenon.connector.file.FileSources;
import dev.tenon.format.address.Address;
import dev.tenon.plan.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.plan.StepSources;
import dev.tenon.plan.TopicOptions;
import dev.tenon.plan.WantedKeys;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.run.RunOption;
import dev.tenon.step.Step;
import dev.tenon.step.fuzzy.DecisionsTable;
import dev.tenon.step.io.Read;
import dev.tenon.step.io.Write;
import dev.tenon.step.lookup.Lookup;
import dev.tenon.store.DatasetName;
import dev.tenon.store.Fingerprints;
import dev.tenon.store.PipelineState;
import dev.tenon.store.StepState;
import dev.tenon.store.StoredTable;
import dev.tenon.value.Column;
import dev.tenon.value.DeclaredType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives each step its rows: from files, a connector or the store. */
public final class StepInputs implements StepSources {
  private final PipelineFile file;
  private final FileSources files;
  private final Connectors connectors;
  private final StoreSession memory;
  private final IncrementReader collector;
  private final TopicIncrementReader topics;
  private final @Nullable ReferenceCache references;
  private Function<ReadOptions, Optional<WantedKeys>> demand = options -> Optional.empty();
  private final Function<ReadOptions, Source> whole;
  private final Map<String, Supplier<Increment>> reads = new LinkedHashMap<>();
  private final Map<Path, String> targets = new HashMap<>();

  /**
   * Reads nothing yet.
   *
   * @param references null unless this is a stream that is being watched
   * @param whole reads all of a file or a connector's table
   */
  public StepInputs(
      PipelineFile file,
      FileSources files,
      Connectors connectors,
      StoreSession memory,
      IncrementReader collector,
      @Nullable ReferenceCache references,
      Function<ReadOptions, Source> whole) {
    this.references = references;
    topics = new TopicIncrementReader(file, collector, memory, references != null);
    this.file = file;
    this.files = files;
    this.connectors = connectors;
    this.memory = memory;
    this.collector = collector;
    this.whole = whole;
  }

  /** From now on, a reference may be cut down to the rows that these keys want. */
  public void narrowBy(Function<ReadOptions, Optional<WantedKeys>> keys) {
    demand = keys;
  }

  @Override
  public Intake read(String step) {
    try {
      return increment(step).intake();
    } catch (IncrementReader.NoFileYet e) {
      String unit = e.progress == null ? "file" : "message";
      throw Problem.of(
              "there is no "
                  + unit
                  + " yet, so the columns of "
                  + Wording.printable(step)
                  + " are not known")
          .withHint(
              (e.progress == null ? "put its first file in place" : "send its first message")
                  + "; until then a run does nothing")
          .exception();
    }
  }

  /** Reads once, and from then on gives the same rows or the same failure. */
  public Increment increment(String step) {
    Supplier<Increment> result = reads.get(step);
    if (result == null) {
      try {
        Increment increment =
            new StreamRoles(file)
                .rejecting(step)
                .map(read -> rejected(step, read.name().value()))
                .orElseGet(() -> open(step, definition(step, Read.class)));
        result = () -> increment;
      } catch (TenonException | IncrementReader.NoFileYet e) {
        result =
            () -> {
              throw e;
            };
      }
      reads.put(step, result);
    }
    return result.get();
  }

  private Increment rejected(String table, String step) {
    return topics.rejected(table, definition(step, Read.class), increment(step).intake().fresh());
  }

  /** Unreadable messages stop a run, unless some step takes them. */
  public void refuseUnusedRejects(List<Planned> steps, Problems problems) {
    Set<String> used = steps.stream().map(Planned::written).collect(Collectors.toSet());
    for (String step : file.all(Read.class).keySet()) {
      String table = StreamRoles.rejectedOf(step);
      if (used.contains(step) && !used.contains(table)) {
        Optional.ofNullable(read(step).fresh().rejected())
            .map(Source.Rejected::first)
            .ifPresent(
                first ->
                    problems.add(
                        first.withHint(
                            "to set such messages aside, add a step that writes "
                                + Wording.printable(table))));
      }
    }
  }

  private Increment open(String step, Read read) {
    ReadOptions options = read.options();
    Optional<Connector> connector = connectors.of(options.location());
    check(read, connector.isPresent());
    if (file.readsDecisions(step) && !DatasetName.isIn(options.location())) {
      List<String> names =
          all(options).columns().stream().map(Column::name).filter(DecisionsTable::isRead).toList();
      return Increment.plain(all(options.withText(names)));
    } else if (read.isStream()) {
      return topics.of(step, options, connectors.broker());
    } else if (read.isIncremental()) {
      return connector.isPresent()
          ? collector.of(step, options, connector.get())
          : collector.ofFiles(step, read);
    }
    if (read.static_()) {
      return copy(step, options);
    } else if (references == null || connector.isPresent() || Address.isUri(options.location())) {
      return Increment.plain(all(options));
    }
    return Increment.plain(
        DatasetName.isIn(options.location())
            ? narrowed(step, options, all(options))
            : references.ofFiles(step, options, demand.apply(options)));
  }

  private Source narrowed(String step, ReadOptions options, Source stored) {
    return references == null ? stored : references.ofStored(step, stored, demand.apply(options));
  }

  private static void check(Read read, boolean byConnector) {
    ReadOptions options = read.options();
    if (read.static_() && read.isIncremental()) {
      throw refusal("a read is static or incremental, not both", "remove one of them");
    } else if (!read.isTopic() && !options.topic().equals(TopicOptions.NONE)) {
      throw refusal("start:, metadata:, batch_size: and lost: are only for a topic", "remove them");
    } else if (DatasetName.isIn(options.location()) && !options.isBare()) {
      throw refusal(
          "a dataset is read whole, and as it was written",
          "remove the options but static:; a convert step can rename and retype");
    } else if (Address.isUri(options.location()) && read.isIncremental()) {
      throw refusal(
          "incremental: and archive: are not for files at an address",
          "read them whole, or give a path on this machine");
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

  /** A static source has a copy for each location, and each way of reading it. */
  private Increment copy(String step, ReadOptions options) {
    String subject = IncrementReader.subject(options);
    String manner = IncrementReader.manner(options);
    Optional<StepState> kept =
        memory
            .remembered(step, StepState.Role.STATIC, subject)
            .filter(known -> known.subject().equals(subject) && known.options().equals(manner))
            .or(() -> memory.spareCopies(subject, manner).values().stream().findFirst());
    if (kept.isPresent() && !memory.occasion().has(RunOption.REFRESH)) {
      return Increment.plain(
          narrowed(step, options, memory.open(kept.get().table(), options.location())),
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
      boolean afresh = new ResetGuard(memory).startsAfresh(dataset);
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
            .filter(type -> type.value() == DeclaredType.TEXT)
            .map(type -> type.key().value())
            .toList();
    return ExistingRows.read(
        files,
        write.options(List.of()),
        text,
        file.all(Write.class).values().stream().map(each -> each.options(List.of())).toList());
  }

  @Override
  public boolean isNewOutput(String step) {
    Write write = definition(step, Write.class);
    String location = write.write().value();
    Map<String, String> last = memory.state().map(PipelineState::outputs).orElse(Map.of());
    boolean written =
        last.values().stream()
            .map(IncrementReader::plain)
            .anyMatch(IncrementReader.plain(location)::equals);
    // A location that a parameter chooses, such as a file for each day, is meant to start afresh.
    boolean chosen = last.containsKey(step) && write.write().span().text().contains("${");
    // The history names a workbook, and not its sheets.
    return !last.isEmpty()
        && !chosen
        && (!written || (write.sheet() != null && !last.containsKey(step) && target(step) == null));
  }

  @Override
  public boolean startsFromNow() {
    return memory.occasion().has(RunOption.FROM_NOW);
  }

  /** The files that are added to, each with its stamp when it was read. */
  public Map<Path, String> targets() {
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
  public void refuseIfRowsAreGone(List<Planned> steps) {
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
  public static String subject(Lookup lookup) {
    return Fingerprints.hash(lookup.time() == null ? "" : lookup.time().keys().get(0).value());
  }

  @Override
  public @Nullable String horizon(String step) {
    return new RetentionHorizons(file).last(step, memory);
  }

  @Override
  public boolean isFirstRun() {
    return memory.occasion().has(RunOption.RESET)
        || memory.state().stream()
            .flatMap(state -> state.steps().values().stream())
            .noneMatch(
                step ->
                    step.role() == StepState.Role.INCREMENTAL && !step.table().columns().isEmpty());
  }

  private <T extends Step> T definition(String step, Class<T> kind) {
    return kind.cast(Objects.requireNonNull(Objects.requireNonNull(file.steps().get(step)).step()));
  }
}
