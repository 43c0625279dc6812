package dev.tenon.run;

import dev.tenon.plan.Table;
import dev.tenon.step.Forgetting;
import dev.tenon.step.Lowering.Planned;
import dev.tenon.step.PipelineFile;
import dev.tenon.step.Read;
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
final class Horizons {
  private final PipelineFile file;
  private final Map<String, Table> kept = new HashMap<>();
  private final Map<String, Supplier<Forgetting.Horizon>> next = new HashMap<>();

  Horizons(PipelineFile file) {
    this.file = file;
  }

  /** By the topic, so that it outlasts the renaming of steps. */
  private String stateName(String read) {
    Read step = file.all(Read.class).get(read);
    return step == null || !step.isStream() ? "" : "history of " + step.read().value();
  }

  @Nullable String last(String read, Memory memory) {
    return stateName(read).isEmpty() || memory.occasion().has(RunOption.RESET)
        ? null
        : memory
            .state()
            .map(state -> state.steps().get(stateName(read)))
            .map(StepState::cursor)
            .orElse(null);
  }

  void expect(List<Planned> steps, Execution execution) {
    for (Forgetting.Trim trim :
        steps.stream().flatMap(step -> step.effects().trim().stream()).toList()) {
      Supplier<Long> cut = execution.measure(trim.cut());
      Supplier<Long> spare = execution.measure(trim.spare());
      next.put(trim.reference(), () -> new Forgetting.Horizon(cut.get(), spare.get(), trim.gone()));
      Optional.ofNullable(trim.kept()).ifPresent(rows -> kept.put(trim.reference(), rows));
    }
  }

  /** What the store is to keep of a read, if this run drops some of it. */
  Optional<Table> keptOf(String read) {
    return Optional.ofNullable(kept.get(read));
  }

  /** Within the commit's transaction. */
  void record(PipelineState state) {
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
