package dev.tenon.execute;

import dev.tenon.compile.StepCompiler.Planned;
import dev.tenon.connector.Sink;
import dev.tenon.engine.Workspace;
import dev.tenon.incremental.Increment;
import dev.tenon.incremental.ResetGuard;
import dev.tenon.incremental.RetentionHorizons;
import dev.tenon.incremental.StepInputs;
import dev.tenon.incremental.StoreSession;
import dev.tenon.plan.RowOrigin;
import dev.tenon.plan.Source;
import dev.tenon.plan.Table;
import dev.tenon.plan.WriteOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.run.RunOption;
import dev.tenon.step.StepEffects;
import dev.tenon.step.io.Read;
import dev.tenon.step.io.Write;
import dev.tenon.step.lookup.Lookup;
import dev.tenon.store.DatasetName;
import dev.tenon.store.DatasetVersions;
import dev.tenon.store.PipelineState;
import dev.tenon.store.StagedTable;
import dev.tenon.store.StepState;
import dev.tenon.store.StoredTable;
import dev.tenon.yaml.Option;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Takes what a run leaves in the store: new versions of datasets, and each step's progress. */
final class StateWriter {
  private final StoreSession memory;
  private final StepInputs inputs;
  private final RetentionHorizons horizons;
  private final Workspace workspace;
  private final Map<String, NewVersion> datasets = new LinkedHashMap<>();
  private final List<String> restarted = new ArrayList<>();
  private final Map<String, KeptRows> kept = new LinkedHashMap<>();

  private final Map<String, Supplier<Long>> flushes = new HashMap<>();

  /** The base is the number of the latest version, or 0. */
  private record NewVersion(StagedTable rows, long base, String action) implements Sink {
    @Override
    public Path rowsFile() {
      return rows.rowsFile();
    }

    @Override
    public List<String> finish(long count) {
      rows.finish(count);
      String total =
          action.equals("replace") ? "" : ", of " + Wording.count(rows.totalRows(), "row");
      return List.of(
          rows.changes() ? "version " + (base + 1) + total : "no change from version " + base);
    }
  }

  private record KeptRows(StagedTable rows, boolean onTop) {}

  StateWriter(
      StoreSession memory, StepInputs inputs, RetentionHorizons horizons, Workspace workspace) {
    this.horizons = horizons;
    this.memory = memory;
    this.inputs = inputs;
    this.workspace = workspace;
  }

  /** Has the execution deliver the rows of every dataset, and those that steps keep. */
  void expect(List<Planned> steps, Execution execution) {
    horizons.expect(steps, execution);
    for (Planned step : steps) {
      step.effects()
          .flushedAt()
          .ifPresent(time -> flushes.put(step.name().value(), execution.measure(time)));
      StepEffects.Saving saving =
          horizons
              .keptOf(step.written())
              .map(rows -> new StepEffects.Saving(rows, null))
              .or(step.effects()::saving)
              .orElse(null);
      if (saving == null) {
        continue;
      }
      Table table = Objects.requireNonNullElse(saving.added(), saving.whole());
      boolean onTop = saving.added() != null;
      if (step.step() instanceof Write write && DatasetName.isIn(write.write().value())) {
        String dataset = DatasetName.of(write.write().value()).name();
        Optional<DatasetVersions.Version> latest = memory.latest(dataset);
        StagedTable rows = staged(table, latest.map(DatasetVersions.Version::table), onTop);
        String action = Option.word(write.options(List.of()).mode());
        datasets.put(
            dataset,
            new NewVersion(
                rows, latest.map(version -> version.about().number()).orElse(0L), action));
        execution.write(step, table, Objects.requireNonNull(datasets.get(dataset)));
        if (write.adds() && new ResetGuard(memory).startsAfresh(dataset)) {
          restarted.add(dataset);
        }
      } else if (step.step() instanceof Write write
          && write.mode() == WriteOptions.Mode.APPEND
          && memory.occasion().has(RunOption.RESET)) {
        step.effects()
            .notes()
            .add("--reset starts only datasets afresh, so this keeps its earlier rows");
      } else if (!(step.step() instanceof Write) && !kept.containsKey(step.written())) {
        // Rows that replace others are kept even if they are the same, as they may come from
        // elsewhere.
        Optional<StoredTable> old =
            last(step.written()).filter(known -> onTop && known.kept()).map(StepState::table);
        KeptRows rows = new KeptRows(staged(table, old, onTop), onTop);
        kept.put(step.written(), rows);
        execution.write(step, table, rows.rows());
      }
    }
    refuseToLoseHeldRows();
  }

  private StagedTable staged(Table table, Optional<StoredTable> old, boolean onTop) {
    return new StagedTable(
        memory.store().orElseThrow(), workspace, table.schema(), old.orElse(null), onTop);
  }

  private void refuseToLoseHeldRows() {
    for (String step : state().steps().keySet()) {
      long held =
          last(step)
              .filter(known -> known.role() == StepState.Role.WAITING)
              .map(known -> known.table().rows())
              .orElse(0L);
      if (held > 0 && !kept.containsKey(step)) {
        throw Problem.of(
                "the lookup "
                    + Wording.printable(step)
                    + " still holds "
                    + Wording.count(held, "row")
                    + ", which the pipeline would now lose")
            .withHint("run it as it was with --flush, or as it is with --reset")
            .exception();
      }
    }
  }

  /** Moves the rows into the store, unseen as yet. */
  void moveIn() {
    datasets.values().forEach(version -> version.rows().moveIn());
    kept.values().forEach(rows -> rows.rows().moveIn());
  }

  /** Within the commit's transaction. */
  void record(long run, List<Planned> steps) {
    DatasetVersions versions = new DatasetVersions(memory.store().orElseThrow());
    datasets.forEach(
        (name, version) -> {
          if (version.rows().changes()) {
            versions.add(
                name, version.base(), version.action(), run, version.rows().record(List.of()));
          }
        });
    if (memory.occasion().has(RunOption.RESET)) {
      state().steps().keySet().forEach(state()::forget);
      restarted.forEach(new ResetGuard(memory)::tellOthers);
      memory.occasion().restarted().addAll(datasets.keySet());
    }
    horizons.record(state());
    Set<String> done = new HashSet<>();
    for (Planned step : steps) {
      if (step.step() instanceof Read read && done.add(step.written())) {
        recordRead(step.written(), read);
      } else if (step.step() instanceof Lookup lookup) {
        recordLookup(step, lookup);
      }
    }
  }

  private void recordRead(String step, Read read) {
    Increment increment = inputs.increment(step);
    StepState next = increment.next();
    if (next == null) {
      return;
    }
    KeptRows rows = kept.get(step);
    if (rows != null) {
      List<RowOrigin> origins = new ArrayList<>();
      Source earlier = increment.intake().earlier();
      if (earlier != null && !rows.onTop()) {
        origins.addAll(earlier.stretches());
      }
      Source fresh = increment.intake().fresh();
      List<RowOrigin> own = fresh.files().isEmpty() ? List.of() : fresh.stretches();
      origins.addAll(
          own.isEmpty() ? List.of(new RowOrigin(read.read().value(), fresh.rows(), false)) : own);
      next =
          next.keeping(rows.rows().record(horizons.keptOf(step).isPresent() ? List.of() : origins));
    }
    if (read.static_()) {
      // The step's copy is set aside for when its location comes back, unless this one replaces it.
      last(step)
          .filter(known -> known.role() == StepState.Role.STATIC)
          .ifPresent(known -> state().save("copy " + known.subject() + known.options(), known));
      memory.spareCopies(next.subject(), next.options()).keySet().forEach(state()::forget);
    }
    if (last(step)
        .filter(known -> known.role() != StepState.Role.INCREMENTAL || !read.isIncremental())
        .isPresent()) {
      state().forget(step);
    }
    state().save(step, next);
    Optional.ofNullable(increment.inbox()).ifPresent(inbox -> inbox.record(state(), step));
  }

  private void recordLookup(Planned step, Lookup lookup) {
    KeptRows rows = step.effects().saving().isPresent() ? kept.get(step.written()) : null;
    Optional<String> flushed =
        Optional.ofNullable(flushes.get(step.name().value())).map(time -> time.get().toString());
    if (rows != null || flushed.isPresent()) {
      Optional<StepState> last =
          last(step.written()).filter(known -> known.role() == StepState.Role.WAITING);
      StoredTable held =
          rows != null
              ? rows.rows().record(List.of())
              : last.map(StepState::table).orElse(StoredTable.empty(List.of()));
      String cursor = flushed.or(() -> last.map(StepState::cursor)).orElse(null);
      state()
          .save(
              step.written(),
              new StepState(
                  StepState.Role.WAITING, StepInputs.subject(lookup), "", cursor, 0, true, held));
    }
  }

  private Optional<StepState> last(String step) {
    return Optional.ofNullable(state().steps().get(step))
        .filter(known -> !memory.occasion().has(RunOption.RESET));
  }

  private PipelineState state() {
    return memory.state().orElseThrow();
  }
}
