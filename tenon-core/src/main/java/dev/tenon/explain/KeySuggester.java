package dev.tenon.explain;

import dev.tenon.compile.StepCompiler;
import dev.tenon.engine.Workspace;
import dev.tenon.engine.batch.QueryBatch;
import dev.tenon.explain.ColumnOverlaps.Overlap;
import dev.tenon.ledger.KeySuggestion;
import dev.tenon.plan.Count;
import dev.tenon.plan.Guard;
import dev.tenon.plan.Lists;
import dev.tenon.plan.Table;
import dev.tenon.step.Lowered;
import dev.tenon.step.RowOutcome;
import dev.tenon.step.join.Join;
import dev.tenon.yaml.Entry;
import dev.tenon.yaml.Pairs;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Suggests keys for a join from the data. Columns that share values are found roughly; the best of
 * them, alone and then together, are tried as real joins, which are only counted.
 */
public final class KeySuggester {
  private static final int SINGLES = 5;
  private static final int PAIRED = 4;
  private static final int COMBINED = 7;
  private static final int SUGGESTIONS = 3;
  private static final double GOOD = 0.5;
  private static final double LEAST_OVERLAP = 0.02;

  private final StepCompiler compiler;
  private final Text left;
  private final Text right;
  private final Workspace workspace;

  private record Tried(List<Overlap> keys, KeySuggestion suggestion, double score) {

    boolean repeats() {
      return suggestion.relation().equals("many-to-many");
    }

    /** Columns of measures share some values by chance, and seldom most. */
    boolean covers() {
      return 2 * suggestion.leftMatched() >= suggestion.leftRows()
          && 2 * suggestion.rightMatched() >= suggestion.rightRows();
    }
  }

  public KeySuggester(StepCompiler compiler, Text left, Text right, Workspace workspace) {
    this.compiler = compiler;
    this.left = left;
    this.right = right;
    this.workspace = workspace;
  }

  /** Best first. */
  public List<KeySuggestion> suggest() {
    List<Overlap> overlaps =
        overlaps().stream().filter(overlap -> overlap.share() >= LEAST_OVERLAP).toList();
    List<Tried> tried =
        tryAll(
            overlaps.stream()
                .sorted(Comparator.comparingDouble(each -> -each.share() * each.uniqueness()))
                .limit(SINGLES)
                .map(List::of)
                .toList());
    if (!tried.isEmpty() && (tried.get(0).score() < GOOD || tried.get(0).repeats())) {
      tried.addAll(combined(apart(overlaps)));
      tried.sort(ranking());
    }
    List<Tried> offered = new ArrayList<>();
    for (Tried each : tried) {
      if (each.score() > 0
          && each.score() >= tried.get(0).score() / 4
          && (!each.repeats() || (offered.isEmpty() && each.covers()))
          && offered.stream().noneMatch(better -> each.keys().containsAll(better.keys()))) {
        offered.add(each);
      }
    }
    return offered.stream().limit(SUGGESTIONS).map(Tried::suggestion).toList();
  }

  /** Every two of the best, and then one more at a time while keys repeat on both sides. */
  private List<Tried> combined(List<Overlap> overlaps) {
    List<List<Overlap>> candidates = new ArrayList<>();
    for (int second = 1; second < Math.min(PAIRED, overlaps.size()); second++) {
      for (Overlap first : overlaps.subList(0, second)) {
        candidates.add(List.of(first, overlaps.get(second)));
      }
    }
    List<Tried> all = new ArrayList<>();
    for (List<Tried> round = tryAll(candidates); !round.isEmpty(); ) {
      all.addAll(round);
      Tried best = round.get(0);
      round =
          tryAll(
              overlaps.stream()
                  .filter(next -> best.repeats() && !best.keys().contains(next))
                  .map(next -> Lists.concat(best.keys(), List.of(next)))
                  .toList());
    }
    return all;
  }

  private static Comparator<Tried> ranking() {
    return Comparator.<Tried>comparingDouble(each -> -each.score())
        .thenComparing(each -> each.suggestion().keys().size())
        .thenComparing(each -> !each.keys().stream().allMatch(Overlap::sameName));
  }

  private List<Overlap> overlaps() {
    Table one = compiler.table(left);
    Table other = compiler.table(right);
    try (QueryBatch counting = batch();
        QueryBatch batch = batch()) {
      List<Guard> guards =
          compiler.planned().stream().flatMap(step -> step.guards().stream()).toList();
      guards.forEach(guard -> counting.expect(guard.offenders()));
      counting.expect(one.rows());
      counting.expect(other.rows());
      guards.forEach(counting::check);
      return ColumnOverlaps.of(
          one, other, counting.count(one.rows()), counting.count(other.rows()), batch);
    }
  }

  /** The best pairs that share no column. */
  private static List<Overlap> apart(List<Overlap> overlaps) {
    List<Overlap> apart = new ArrayList<>();
    for (Overlap overlap : overlaps) {
      if (apart.size() < COMBINED && apart.stream().noneMatch(overlap::sharesColumnWith)) {
        apart.add(overlap);
      }
    }
    return apart;
  }

  /** Best first. */
  private List<Tried> tryAll(List<List<Overlap>> candidates) {
    try (QueryBatch batch = batch()) {
      List<Optional<Lowered>> joins = candidates.stream().map(this::join).toList();
      joins.forEach(join -> join.ifPresent(found -> counts(found).forEach(batch::expect)));
      List<Tried> tried = new ArrayList<>();
      for (int index = 0; index < joins.size(); index++) {
        List<Overlap> keys = candidates.get(index);
        joins.get(index).ifPresent(join -> tried.add(tried(keys, join, batch)));
      }
      tried.sort(ranking());
      return tried;
    }
  }

  private Optional<Lowered> join(List<Overlap> keys) {
    List<Entry<Text>> on = new ArrayList<>();
    for (Overlap key : keys) {
      on.add(new Entry<>(left.withValue(key.left().name()), left.withValue(key.right().name())));
    }
    return compiler.tryOut(
        left, Join.counting(List.of(left, right), new Pairs(on, true, left.span())));
  }

  /** Each side's rows and matched rows, then the pairs. */
  private static List<Count> counts(Lowered join) {
    return Stream.concat(
            join.inputs().stream()
                .flatMap(side -> Stream.of(side.rows(), side.count(RowOutcome.MATCHED))),
            Stream.of(join.table().rows()))
        .toList();
  }

  private static Tried tried(List<Overlap> keys, Lowered join, QueryBatch batch) {
    List<Long> counts = counts(join).stream().map(batch::count).toList();
    long leftMatched = counts.get(1);
    long rightMatched = counts.get(3);
    long pairs = counts.get(4);
    String relation =
        (pairs == rightMatched ? "one" : "many") + "-to-" + (pairs == leftMatched ? "one" : "many");
    double ofLeft = (double) leftMatched / Math.max(1, counts.get(0));
    double ofRight = (double) rightMatched / Math.max(1, counts.get(2));
    // Any two measures together are nearly unique, and meet by chance; a real key covers a table.
    double cover = keys.size() > 1 ? Math.max(ofLeft, ofRight) : 1;
    double overlap = ColumnOverlaps.overlap(ofLeft, ofRight) * cover * cover;
    double uniqueness = (double) Math.max(leftMatched, rightMatched) / Math.max(1, pairs);
    // One key that a whole small table shares is unique there, and says little.
    double support = 1 - 1.0 / (1 + Math.min(leftMatched, rightMatched));
    Map<String, String> names = new LinkedHashMap<>();
    keys.forEach(key -> names.put(key.left().name(), key.right().name()));
    return new Tried(
        keys,
        new KeySuggestion(names, counts.get(0), leftMatched, counts.get(2), rightMatched, relation),
        overlap * uniqueness * uniqueness * support);
  }

  private QueryBatch batch() {
    QueryBatch batch = new QueryBatch(workspace);
    batch.doing("looking for keys");
    return batch;
  }
}
