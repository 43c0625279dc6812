package dev.tenon.editor;

import dev.tenon.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A problem, placed for an editor.
 *
 * @param answers the changes that its hint offers
 */
public record EditorProblem(Problem problem, @Nullable String step, List<Answer> answers) {

  public static EditorProblem of(Problem problem) {
    return new EditorProblem(problem, null, List.of());
  }
}
