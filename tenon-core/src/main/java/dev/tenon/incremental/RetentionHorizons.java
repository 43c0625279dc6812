package dev.tenon.incremental;

import dev.tenon.compile.PipelineFile;
import dev.tenon.compile.StepCompiler.Planned;
import dev.tenon.execute.Execution;
import dev.tenon.plan.Table;
import dev.tenon.run.RunOption;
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
    Read step = file.all(Read.class).get(read);
    return step == null || !step.isStream() ? "" : "history of " + step.read().value();
  }

  @Nullable String last(String read, StoreSession memory) {
    return stateName(read).isEmpty() || memory.occasion().has(RunOption.RESET)
        ? null
        : memory
            .state()
            .map(state -> state.steps().get(stateName(read)))
            .map(StepState::cursor)
            .orElse(null);
  }

  public void expect(List<Planned> steps, Execution execution) {
    for (ReferenceTrim trim :
        steps.stream().flatMap(step -> step.effects().trim().stream()).toList()) {
      Supplier<Long> cut = execution.measure(trim.cut());
      Supplier<Long> spare = execution.measure(trim.spare());
      next.put(
          trim.reference(),
          () -> new ReferenceRetention.Horizon(cut.get(), spare.get(), trim.gone()));
      Optional.ofNullable(trim.kept()).ifPresent(rows -> kept.put(trim.reference(), rows));
    }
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
