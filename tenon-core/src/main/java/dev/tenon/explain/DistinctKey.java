package dev.tenon.explain;

import dev.tenon.plan.ResultRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A distinct key of one input.
 *
 * @param folded its parts as the step compares them
 */
record DistinctKey(
    int input, long rows, boolean partnered, List<String> folded, List<String> spelled) {

  static DistinctKey of(int input, ResultRow row) {
    List<String> parts = row.from(2);
    return new DistinctKey(
        input,
        row.number(0),
        Boolean.parseBoolean(row.text(1)),
        parts.subList(0, parts.size() / 2),
        parts.subList(parts.size() / 2, parts.size()));
  }

  /** As it would be compared if these parts were changed so. */
  List<String> with(List<Integer> parts, UnaryOperator<String> change) {
    List<String> changed = new ArrayList<>(folded);
    parts.forEach(part -> changed.set(part, change.apply(spelled.get(part))));
    return changed;
  }

  /** Its forms, under a rule of several parts only the first of each. */
  List<List<String>> forms(NearMissRule rule) {
    List<Integer> parts = rule.parts();
    if (parts.size() > 1) {
      return List.of(with(parts, text -> rule.forms().apply(text).get(0)));
    }
    List<List<String>> forms = new ArrayList<>();
    for (String form : rule.forms().apply(spelled.get(parts.get(0)))) {
      if (!form.isEmpty()) {
        forms.add(with(parts, text -> form));
      }
    }
    return forms;
  }

  boolean isLike(DistinctKey other, NearMissRule rule) {
    return input != other.input
        && !folded.equals(other.folded)
        && rule.parts().stream()
            .allMatch(part -> rule.holds().test(spelled.get(part), other.spelled.get(part)));
  }
}
