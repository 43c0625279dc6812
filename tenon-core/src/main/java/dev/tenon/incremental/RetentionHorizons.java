package dev.tenon.incremental;

import dev.tenon.compile.PipelineFile;
import dev.tenon.compile.StepCompiler.Planned;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Count;
import dev.tenon.plan.Table;
import dev.tenon.step.ReferenceTrim;
import dev.tenon.step.io.Read;
import dev.tenon.step.lookup.ReferenceRetention;
import dev.tenon.store.PipelineState;
import dev.tenon.store.StepState;
import dev.tenon.store.StoredTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps track of how much of each reference topic's history has been dropped, or may be. */
public final class RetentionHorizons {
  private final PipelineFile file;
  private final Map<String, Table> kept = new HashMap<>();
  private final Map<String, Supplier<ReferenceRetention.Horizon>> next = new HashMap<>();

  public RetentionHorizons(PipelineFile file) {
    this.file = file;
  }

  /** By the topic, so that it outlasts the renaming of steps. */
  private String stateName(String read) {
    Read step = file.reads().get(read);
    return step == null || !step.isStream() ? "" : "history of " + step.read().value();
  }

  @Nullable String last(String read, StoreSession stored) {
    return stateName(read).isEmpty() || stored.request().reset()
        ? null
        : stored
            .state()
            .map(state -> state.steps().get(stateName(read)))
            .map(StepState::cursor)
            .orElse(null);
  }

  /** The function asks the run for a count, which is known once its steps have run. */
  public void expect(List<Planned> steps, Function<Count, Supplier<Long>> measure) {
    for (ReferenceTrim trim :
        steps.stream().flatMap(step -> step.effects().trim().stream()).toList()) {
      Supplier<Long> cut = measure.apply(trim.cut());
      Supplier<Long> spare = measure.apply(trim.spare());
      next.put(
          trim.reference(),
          () -> new ReferenceRetention.Horizon(cut.get(), spare.get(), trim.gone()));
      Optional.ofNullable(trim.kept())
          .ifPresent(rows -> kept.put(trim.reference(), asStored(rows, trim.reference(), steps)));
    }
  }

  /** The same rows of the read, with the columns that only the store sees. */
  private static Table asStored(Table rows, String read, List<Planned> steps) {
    Table all =
        steps.stream()
            .filter(step -> step.written().equals(read))
            .flatMap(step -> step.effects().saving().stream())
            .findFirst()
            .orElseThrow()
            .whole();
    Assignment place = Assignment.of("kept", rows.place());
    return all.part(
        all.plan().innerJoin(rows.plan().select(List.of(place)), all.place(), place.field()),
        rows.rows());
  }

  /** What the store is to keep of a read, if this run drops some of it. */
  public Optional<Table> keptOf(String read) {
    return Optional.ofNullable(kept.get(read));
  }

  /** Within the commit's transaction. */
  public void record(PipelineState state) {
    next.forEach(
        (read, horizon) ->
            state.save(
                stateName(read),
                new StepState(
                    StepState.Role.HORIZON,
                    "",
                    "",
                    horizon.get().toString(),
                    0,
                    false,
                    StoredTable.empty(List.of()))));
  }
}
