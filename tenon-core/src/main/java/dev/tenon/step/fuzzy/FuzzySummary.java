package dev.tenon.step.fuzzy;

import dev.tenon.expr.Op;
import dev.tenon.match.fuzzy.FuzzyRoutine.ResultKind;
import dev.tenon.match.fuzzy.Match.Standing;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Plan;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.Select;
import dev.tenon.problem.Wording;
import dev.tenon.step.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The summary's lines about fuzzy matching. */
record FuzzySummary(String step, List<String> compared, FuzzyOptions options) {

  void remark(Scope scope, FuzzyPairs pairs) {
    List<Assignment> measures = new ArrayList<>();
    measures.add(Assignment.of("count", Op.COUNT_ROWS.of()));
    Stream.concat(Stream.of(pairs.one, pairs.other, pairs.score), pairs.shares.stream())
        .forEach(field -> measures.add(Assignment.of(field.label(), Op.MAX.of(field))));
    Plan kinds =
        new Plan.Aggregate(pairs.outcomes, List.of(Assignment.of("kind", pairs.kind)), measures);
    scope.effects().remark(Select.of(kinds, kinds.fields(), List.of()), this::lines);
  }

  private List<String> lines(List<ResultRow> kinds) {
    long likely = count(kinds, Standing.LIKELY);
    long unlikely = count(kinds, Standing.UNLIKELY);
    long accepted = count(kinds, Standing.ACCEPTED);
    List<String> lines = new ArrayList<>();
    lines.add(
        Wording.count(count(kinds, Standing.SURE) + likely, "pair")
            + " by likeness"
            + (accepted == 0 ? "" : " and " + Wording.number(accepted) + " by verdict")
            + find(kinds, ResultKind.SUMMARY).map(row -> ", " + cut(row)).orElse(""));
    if (likely + unlikely > 0) {
      lines.add(
          "%s in doubt (%s paired, %s not): see %s.review"
              .formatted(
                  Wording.number(likely + unlikely),
                  Wording.number(likely),
                  Wording.number(unlikely),
                  step));
    }
    ResultRow summary = find(kinds, ResultKind.SUMMARY).orElse(null);
    if (summary != null && compared.size() > 1) {
      lines.add(weights(summary.from(5)));
    }
    if (summary != null && options.decisions() != null) {
      lines.add(verdicts(summary.number(2), summary.number(3)));
    }
    return lines;
  }

  private String cut(ResultRow summary) {
    return options.minScore() == null
        ? "with the cut chosen at " + summary.text(4)
        : "with min_score " + options.minScore().value();
  }

  private String weights(List<String> weights) {
    return IntStream.range(0, compared.size())
        .mapToObj(column -> compared.get(column) + " " + weights.get(column))
        .collect(Collectors.joining(", ", "weights: ", ""));
  }

  private static String verdicts(long used, long unused) {
    return Wording.count(used, "verdict")
        + " used"
        + (unused == 0 ? "" : ", and " + Wording.number(unused) + " on rows that are not there");
  }

  private static long count(List<ResultRow> kinds, Standing standing) {
    return find(kinds, standing).map(row -> row.number(1)).orElse(0L);
  }

  private static Optional<ResultRow> find(List<ResultRow> kinds, Enum<?> kind) {
    return kinds.stream().filter(row -> row.text(0).equals(kind.name())).findFirst();
  }
}
