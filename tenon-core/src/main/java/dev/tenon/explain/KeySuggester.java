package dev.tenon.explain;

import dev.tenon.engine.Questions;
import dev.tenon.engine.Workspace;
import dev.tenon.explain.ColumnOverlaps.Overlap;
import dev.tenon.ledger.KeySuggestion;
import dev.tenon.plan.Count;
import dev.tenon.plan.Guard;
import dev.tenon.plan.Table;
import dev.tenon.step.Fate;
import dev.tenon.step.Join;
import dev.tenon.step.Lowered;
import dev.tenon.step.Lowering;
import dev.tenon.yaml.Entry;
import dev.tenon.yaml.Pairs;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Suggests keys for a join from the data. Columns that share values are found roughly; the best of
 * them, alone and then together, are tried as real joins, which are only counted.
 */
public final class KeySuggester {
  private static final int SINGLES = 5;
  private static final int COMBINED = 4;
  private static final int SUGGESTIONS = 3;
  private static final double LEAST_OVERLAP = 0.02;

  private final Lowering lowering;
  private final Text left;
  private final Text right;
  private final Workspace workspace;

  private record Tried(KeySuggestion suggestion, double score, boolean sameNames) {}

  public KeySuggester(Lowering lowering, Text left, Text right, Workspace workspace) {
    this.lowering = lowering;
    this.left = left;
    this.right = right;
    this.workspace = workspace;
  }

  /** Best first. */
  public List<KeySuggestion> suggest() {
    List<Overlap> overlaps =
        overlaps().stream().filter(overlap -> overlap.share() >= LEAST_OVERLAP).toList();
    List<Tried> tried =
        new ArrayList<>(tryAll(overlaps.stream().limit(SINGLES).map(List::of).toList()));
    tried.sort(ranking());
    if (!tried.isEmpty()
        && (tried.get(0).score() < 0.5
            || tried.get(0).suggestion().relation().equals("many-to-many"))) {
      tried.addAll(tryAll(combinations(overlaps)));
      tried.sort(ranking());
    }
    return tried.stream()
        .filter(each -> each.score() > 0 && each.score() >= tried.get(0).score() / 4)
        .limit(SUGGESTIONS)
        .map(Tried::suggestion)
        .toList();
  }

  private static Comparator<Tried> ranking() {
    return Comparator.<Tried>comparingDouble(each -> -each.score())
        .thenComparing(each -> each.suggestion().keys().size())
        .thenComparing(each -> !each.sameNames());
  }

  private List<Overlap> overlaps() {
    Table one = lowering.table(left);
    Table other = lowering.table(right);
    try (Questions counting = questions();
        Questions questions = questions()) {
      List<Guard> guards =
          lowering.planned().stream().flatMap(step -> step.guards().stream()).toList();
      guards.forEach(guard -> counting.expect(guard.offenders()));
      counting.expect(one.rows());
      counting.expect(other.rows());
      guards.forEach(counting::check);
      return ColumnOverlaps.of(
          one, other, counting.count(one.rows()), counting.count(other.rows()), questions);
    }
  }

  /** Every two and three of the best pairs that share no column. */
  private static List<List<Overlap>> combinations(List<Overlap> overlaps) {
    List<Overlap> apart = new ArrayList<>();
    for (Overlap overlap : overlaps) {
      if (apart.size() < COMBINED
          && apart.stream()
              .noneMatch(
                  each ->
                      each.left().equals(overlap.left()) || each.right().equals(overlap.right()))) {
        apart.add(overlap);
      }
    }
    return IntStream.range(0, 1 << apart.size())
        .filter(chosen -> Integer.bitCount(chosen) == 2 || Integer.bitCount(chosen) == 3)
        .mapToObj(
            chosen ->
                IntStream.range(0, apart.size())
                    .filter(index -> (chosen >> index & 1) != 0)
                    .mapToObj(apart::get)
                    .toList())
        .toList();
  }

  private List<Tried> tryAll(List<List<Overlap>> candidates) {
    try (Questions questions = questions()) {
      List<Optional<Lowered>> joins = candidates.stream().map(this::join).toList();
      joins.forEach(join -> join.ifPresent(found -> counts(found).forEach(questions::expect)));
      List<Tried> tried = new ArrayList<>();
      for (int index = 0; index < joins.size(); index++) {
        List<Overlap> keys = candidates.get(index);
        joins
            .get(index)
            .ifPresent(
                join ->
                    tried.add(tried(keys, counts(join).stream().map(questions::count).toList())));
      }
      return tried;
    }
  }

  private Optional<Lowered> join(List<Overlap> keys) {
    List<Entry<Text>> on =
        keys.stream()
            .map(
                key ->
                    new Entry<>(
                        left.withValue(key.left().name()), left.withValue(key.right().name())))
            .toList();
    return lowering.tryOut(
        left, Join.counting(List.of(left, right), new Pairs(on, true, left.span())));
  }

  /** Each side's rows and matched rows, then the pairs. */
  private static List<Count> counts(Lowered join) {
    return Stream.concat(
            join.inputs().stream()
                .flatMap(side -> Stream.of(side.rows(), side.count(Fate.MATCHED))),
            Stream.of(join.table().rows()))
        .toList();
  }

  private static Tried tried(List<Overlap> keys, List<Long> counts) {
    long leftMatched = counts.get(1);
    long rightMatched = counts.get(3);
    long pairs = counts.get(4);
    String relation =
        (pairs == rightMatched ? "one" : "many") + "-to-" + (pairs == leftMatched ? "one" : "many");
    double overlap =
        Math.sqrt(
            (double) leftMatched
                / Math.max(1, counts.get(0))
                * rightMatched
                / Math.max(1, counts.get(2)));
    double uniqueness = (double) Math.max(leftMatched, rightMatched) / Math.max(1, pairs);
    // One key that a whole small table shares is unique there, and says little.
    double evidence = 1 - 1.0 / (1 + Math.min(leftMatched, rightMatched));
    Map<String, String> names = new LinkedHashMap<>();
    keys.forEach(key -> names.put(key.left().name(), key.right().name()));
    return new Tried(
        new KeySuggestion(names, counts.get(0), leftMatched, counts.get(2), rightMatched, relation),
        overlap * uniqueness * uniqueness * evidence,
        keys.stream().allMatch(Overlap::sameName));
  }

  private Questions questions() {
    Questions questions = new Questions(workspace);
    questions.doing("looking for keys");
    return questions;
  }
}
