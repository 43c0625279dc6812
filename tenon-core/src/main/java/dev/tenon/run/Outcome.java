package dev.tenon.run;

import dev.tenon.execute.PipelineRunner;
import dev.tenon.ledger.Ledger;
import dev.tenon.problem.Problem;
import dev.tenon.watch.RunAttempt;
import dev.tenon.watch.StreamProgress;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one of several pipelines.
 *
 * @param ledger null if it failed or was blocked
 * @param flow null unless it is a stream that is being watched
 */
public record Outcome(
    Path pipeline,
    Status status,
    @Nullable Ledger ledger,
    List<Problem> problems,
    @Nullable Flow flow) {

  static Outcome of(RunAttempt attempt) {
    PipelineRunner.Result result = attempt.result();
    if (result == null) {
      return new Outcome(
          attempt.pipeline(),
          attempt.problems().isEmpty() ? Status.BLOCKED : Status.FAILED,
          null,
          attempt.problems(),
          null);
    }
    StreamProgress progress = attempt.progress();
    return new Outcome(
        attempt.pipeline(),
        result.idle() ? Status.FRESH : Status.RAN,
        result.ledger(),
        List.of(),
        progress == null ? null : Flow.of(progress));
  }

  /** Whether it ran. */
  public enum Status {
    RAN,
    /** Nothing was new, and nothing was changed. */
    FRESH,
    FAILED,
    /** It reads the output of one that failed. */
    BLOCKED
  }

  public boolean isSound() {
    return status == Status.RAN || status == Status.FRESH;
  }
}
