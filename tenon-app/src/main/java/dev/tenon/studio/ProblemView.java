package dev.tenon.studio;

import dev.tenon.problem.Fix;
import dev.tenon.problem.Missing;
import dev.tenon.problem.Place;
import dev.tenon.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A problem as JSON for the browser, with its position in the text for the editor. */
record ProblemView(
    String message,
    @Nullable String hint,
    @Nullable String place,
    @Nullable Integer line,
    @Nullable Integer column,
    @Nullable Integer length,
    @Nullable String step,
    @Nullable Missing missing,
    List<Fix> fixes) {

  static ProblemView of(Problem problem) {
    Place place = problem.place();
    Place.Excerpt at = place == null ? null : place.excerpt();
    return new ProblemView(
        problem.message(),
        problem.hint(),
        place == null ? null : place.label(),
        at == null ? null : at.line(),
        at == null ? null : at.column(),
        at == null ? null : at.length(),
        problem.step(),
        problem.missing(),
        problem.fixes().stream().filter(fix -> fix.step() != null).toList());
  }

  static List<ProblemView> of(List<Problem> faults) {
    return faults.stream().map(ProblemView::of).toList();
  }
}
