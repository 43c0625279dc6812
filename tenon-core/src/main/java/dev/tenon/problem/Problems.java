package dev.tenon.problem;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Collects problems, so that all of them are reported at once. */
public final class Problems {
  private final Set<Problem> found;
  private final UnaryOperator<Problem> change;
  private boolean failed;

  public Problems() {
    this(new LinkedHashSet<>(), UnaryOperator.identity());
  }

  private Problems(Set<Problem> found, UnaryOperator<Problem> change) {
    this.found = found;
    this.change = change;
  }

  /** A view of the same collection that changes each problem as it is added. */
  public Problems through(UnaryOperator<Problem> change) {
    return new Problems(found, change);
  }

  public void add(Problem problem) {
    found.add(change.apply(problem));
  }

  /** Runs the work; if it raises problems, keeps them and gives nothing. */
  public <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (TenonException e) {
      failed = true;
      e.problems().forEach(this::add);
      return Optional.empty();
    }
  }

  /** Does the work for every item before it raises the problems of any. */
  public static <A, B> List<B> each(List<A> items, Function<A, B> work) {
    Problems problems = new Problems();
    List<B> results = new ArrayList<>();
    items.forEach(item -> problems.attempt(() -> work.apply(item)).ifPresent(results::add));
    problems.throwIfAny();
    return results;
  }

  public List<Problem> all() {
    return List.copyOf(found);
  }

  public void throwIfAny() {
    if (failed || !found.isEmpty()) {
      throw new TenonException(all());
    }
  }
}
