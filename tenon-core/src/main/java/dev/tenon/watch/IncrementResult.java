package dev.tenon.watch;

import dev.tenon.compile.StreamRoles;
import dev.tenon.execute.PipelineSession;
import dev.tenon.plan.Source;
import dev.tenon.problem.Problems;
import dev.tenon.step.io.Read;
import dev.tenon.store.StepState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a stream means to its watch.
 *
 * @param events the messages that it read, less those of references
 * @param summed the steps whose accounts are of new rows only
 * @param holding the longest wait among the lookups that hold rows; null if none does
 */
record IncrementResult(
    long messages,
    long events,
    long lag,
    List<String> notices,
    Set<String> summed,
    @Nullable Duration holding) {

  /** After the run's commit. */
  static IncrementResult of(PipelineSession session, boolean idle) {
    StreamRoles streams = new StreamRoles(session.file());
    Map<String, StepState> states = session.stored().state().orElseThrow().steps();
    long messages = 0;
    long events = 0;
    long lag = 0;
    List<String> notices = new ArrayList<>();
    for (Map.Entry<String, Read> read : streams.file().reads().entrySet()) {
      String step = read.getKey();
      StepState state = states.get(step);
      String cursor = state == null ? null : state.cursor();
      if (read.getValue().isStream() && cursor != null) {
        // A broker that has just gone away takes nothing from the commit; the next look reports it.
        lag +=
            new Problems()
                .attempt(
                    () ->
                        session
                            .connectors()
                            .topics(read.getValue().read().value())
                            .lag(read.getValue().options(), cursor))
                .orElse(0L);
      }
      if (read.getValue().isStream() && !idle) {
        Source fresh = session.inputs().read(step).fresh();
        long count = fresh.rows() + Objects.requireNonNull(fresh.rejected()).rows().rows();
        messages += count;
        events += streams.isReference(step) ? 0 : count;
        fresh.notes().forEach(note -> notices.add(step + ": " + note));
      }
    }
    Duration holding =
        states.entrySet().stream()
            .filter(
                step ->
                    step.getValue().role() == StepState.Role.WAITING
                        && step.getValue().table().rows() > 0)
            .map(step -> streams.waitOf(step.getKey()))
            .max(Comparator.naturalOrder())
            .orElse(null);
    return new IncrementResult(
        messages, events, lag, notices, session.compiler().steps().ofNewRows(), holding);
  }
}
