package dev.tenon.studio;

import dev.tenon.editor.Answer;
import dev.tenon.editor.EditorProblem;
import dev.tenon.problem.Place;
import dev.tenon.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A problem as the page gets it. */
record ProblemView(
    String message,
    @Nullable String hint,
    @Nullable String place,
    @Nullable Integer line,
    @Nullable Integer column,
    @Nullable Integer length,
    @Nullable String step,
    List<Answer> answers) {

  static ProblemView of(EditorProblem fault) {
    Problem problem = fault.problem();
    Place place = problem.place();
    Place.Excerpt at = place == null ? null : place.excerpt();
    return new ProblemView(
        problem.message(),
        problem.hint(),
        place == null ? null : place.label(),
        at == null ? null : at.line(),
        at == null ? null : at.column(),
        at == null ? null : at.length(),
        fault.step(),
        fault.answers());
  }

  static List<ProblemView> of(List<EditorProblem> faults) {
    return faults.stream().map(ProblemView::of).toList();
  }
}
