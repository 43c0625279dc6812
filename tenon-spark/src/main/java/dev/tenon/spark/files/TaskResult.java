package dev.tenon.spark.files;

import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import java.io.IOException;
import java.io.Serializable;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a task sends back. A problem travels as data, since Spark would try a failed task again and
 * then report whichever failed first.
 *
 * @param retryable whether the problem was with a disk or a network, and so may not come again
 */
record TaskResult(@Nullable Object value, @Nullable Problem problem, boolean retryable)
    implements Serializable {

  static TaskResult of(Supplier<?> work) {
    try {
      return new TaskResult(work.get(), null, false);
    } catch (TenonException e) {
      return new TaskResult(null, e.problems().get(0), e.getCause() instanceof IOException);
    }
  }

  /** Throws the problem, if there was one. */
  Object get() {
    if (problem != null) {
      throw problem.exception();
    }
    return Objects.requireNonNull(value);
  }
}
