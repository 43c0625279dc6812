package dev.tenon.compile;

import dev.tenon.problem.Wording;
import dev.tenon.step.InputUse;
import dev.tenon.step.Step;
import dev.tenon.step.io.Read;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Says what part each topic plays in a pipeline, before any step is lowered. */
public record StreamRoles(PipelineFile file) {
  private static final String REJECTED = ".rejected";

  /** Whether a topic is read incrementally. */
  public boolean any() {
    return file.steps().values().stream().anyMatch(each -> each.is(Step::isStream));
  }

  /** Whether other rows may be looked up in the step's, or joined to them. */
  public boolean isReference(String step) {
    Deque<PipelineFile.Definition> waiting = new ArrayDeque<>();
    file.steps().values().stream()
        .flatMap(each -> each.inputs(InputUse::isReference).stream())
        .forEach(name -> file.stepOf(name.value()).ifPresent(waiting::add));
    Set<String> reached = new HashSet<>();
    while (!waiting.isEmpty()) {
      PipelineFile.Definition reader = waiting.remove();
      if (reached.add(reader.name().value())) {
        file.steps().values().stream()
            .filter(input -> reader.mayRead(input.name().value()))
            .forEach(waiting::add);
      }
    }
    return reached.contains(step);
  }

  public static String rejectedOf(String read) {
    return read + REJECTED;
  }

  /** The read of a topic whose unreadable messages this table is, if it is that. */
  public Optional<PipelineFile.Definition> rejecting(String table) {
    return file.stepOf(table)
        .filter(step -> table.equals(rejectedOf(step.name().value())))
        .filter(step -> step.step() instanceof Read read && read.isTopic());
  }

  /**
   * Those messages are lowered as a read of their own, so the store can keep them like any rows.
   */
  Optional<PipelineFile.Definition> rejectedRead(String table) {
    return rejecting(table)
        .map(
            step ->
                new PipelineFile.Definition(
                    step.name().withValue(table),
                    ((Read) Objects.requireNonNull(step.step())).bare(),
                    null));
  }

  /** Names the topics of which the store is to keep every row. */
  public static List<String> cautions(List<StepCompiler.Planned> steps) {
    Set<String> kept = new LinkedHashSet<>();
    steps.stream()
        .filter(step -> step.step().isStream() && step.effects().saving().isPresent())
        .forEach(step -> kept.add(step.written()));
    steps.forEach(step -> step.effects().trim().ifPresent(trim -> kept.remove(trim.reference())));
    return kept.stream()
        .map(
            step ->
                "a step needs every row of "
                    + Wording.printable(step)
                    + ", so the store keeps them all, and grows without end")
        .toList();
  }

  /** How long the step holds a row back; zero for most. */
  public Duration waitOf(String step) {
    return Optional.ofNullable(file.steps().get(step))
        .map(PipelineFile.Definition::step)
        .map(Step::holdTime)
        .orElse(Duration.ZERO);
  }
}
