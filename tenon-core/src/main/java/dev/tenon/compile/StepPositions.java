package dev.tenon.compile;

import dev.tenon.problem.Fix;
import dev.tenon.problem.Place;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.yaml.Document;
import dev.tenon.yaml.Entry;
import dev.tenon.yaml.Node;
import dev.tenon.yaml.Span;
import dev.tenon.yaml.Text;
import dev.tenon.yaml.YamlReader;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline's text says of itself, and where its steps stand, whatever else is wrong with it.
 */
public final class StepPositions {
  private final Node.@Nullable Mapping top;

  public StepPositions(Document document) {
    Problems ignored = new Problems();
    top =
        ignored.attempt(() -> YamlReader.read(document, ignored)).orElse(null)
                instanceof Node.Mapping mapping
            ? mapping
            : null;
  }

  /**
   * Gives a problem its step, and makes its fixes ready to apply. One that has a step is done.
   *
   * @param current the step at work, for a problem that is placed in data or nowhere
   */
  public Problem attach(Problem problem, @Nullable String current) {
    String step = stepOf(problem).orElse(current);
    if (problem.step() != null || step == null) {
      return problem;
    }
    List<Fix> fixes =
        problem.fixes().stream()
            .map(fix -> fix.orIn(step))
            .flatMap(fix -> options(fix.step()).flatMap(all -> FixMerger.merge(fix, all)).stream())
            .toList();
    return problem.withStep(step).withFixes(fixes);
  }

  private Optional<Node.Mapping> options(@Nullable String step) {
    return child(top, PipelineFile.STEPS).flatMap(steps -> child(steps, step));
  }

  private static Optional<Node.Mapping> child(Node.@Nullable Mapping parent, @Nullable String key) {
    return parent != null
            && key != null
            && parent.get(key).orElse(null) instanceof Node.Mapping child
        ? Optional.of(child)
        : Optional.empty();
  }

  /** The step within whose text a problem is. */
  Optional<String> stepOf(Problem problem) {
    Place place = problem.place();
    Place.Excerpt at = place == null ? null : place.excerpt();
    if (at == null
        || top == null
        || !(top.get(PipelineFile.STEPS).orElse(null) instanceof Node.Mapping steps)) {
      return Optional.empty();
    }
    Span all = steps.span();
    if (!new Span(all.document(), all.end(), all.end()).startsAfter(at.line(), at.column())
        && all.end() < all.document().text().length()) {
      return Optional.empty();
    }
    return steps.entries().stream()
        .map(Entry::key)
        .filter(name -> !name.span().startsAfter(at.line(), at.column()))
        .reduce((first, next) -> next)
        .map(Text::value);
  }
}
