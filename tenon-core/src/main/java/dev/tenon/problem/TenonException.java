package dev.tenon.problem;

import java.util.List;
import java.util.stream.Collectors;

/** The pipeline or its data is at fault. Any other exception is a defect in Tenon. */
public final class TenonException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Problem> problems;

  public TenonException(Problem problem) {
    this(List.of(problem));
  }

  public TenonException(List<Problem> problems) {
    super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
    this.problems = List.copyOf(problems);
  }

  /** Gives up on work whose problem has been reported already. */
  public static TenonException alreadyReported() {
    return new TenonException(List.of());
  }

  /** Gives the problems that have no place the one given. */
  public TenonException orAt(Place fallback) {
    return new TenonException(problems.stream().map(problem -> problem.orAt(fallback)).toList());
  }

  public List<Problem> problems() {
    return problems;
  }
}
