package dev.tenon.plan;

import dev.tenon.problem.Problem;
import java.util.function.Function;

/**
 * A check on rows: a query that must be empty, and the problem to raise from its first row. The
 * rows stay in the engine, and only the first offender comes out, to give the message.
 */
public record Guard(Select offenders, Function<ResultRow, Problem> problem) {

  public Guard {
    offenders = offenders.limitedTo(1L);
  }
}
