package dev.tenon.plan;

import dev.tenon.problem.Problem;
import java.util.function.Function;

/** Rows that must not exist, and the problem to raise from the first of them. */
public record Guard(Select offenders, Function<ResultRow, Problem> problem) {

  public Guard {
    offenders = offenders.limitedTo(1L);
  }
}
