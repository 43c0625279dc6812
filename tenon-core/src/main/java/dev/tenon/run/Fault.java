package dev.tenon.run;

import dev.tenon.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A problem, placed for an editor.
 *
 * @param answers the changes that its hint offers
 */
public record Fault(Problem problem, @Nullable String step, List<Answer> answers) {

  public static Fault of(Problem problem) {
    return new Fault(problem, null, List.of());
  }
}
