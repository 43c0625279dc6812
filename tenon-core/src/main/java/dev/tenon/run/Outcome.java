package dev.tenon.run;

import dev.tenon.ledger.Ledger;
import dev.tenon.problem.Problem;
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

  public Outcome(Path pipeline, Status status, @Nullable Ledger ledger, List<Problem> problems) {
    this(pipeline, status, ledger, problems, null);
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
