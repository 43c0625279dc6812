package dev.tenon.match.fuzzy;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Matches two lists, or one with itself. It finds candidates, learns the columns' weights from the
 * surest pairs, ranks the candidates again with those weights, and chooses the cut.
 */
final class Linkage {
  /** Two rows this alike are a pair, whatever else is near. */
  private static final float CERTAIN = 0.95f;

  /** Below this, no lead over the runner-up makes a pair. */
  private static final float HOPELESS = 0.15f;

  /** How near the cut a pair is in doubt. */
  private static final float DOUBT = 0.12f;

  /** How near a runner-up puts a pair in doubt. */
  private static final float TIE = 0.03f;

  private static final int ROUNDS_OF_LEARNING = 2;

  private final Corpus corpus;
  private final VerdictPairs verdictPairs;
  private final @Nullable Double minScore;
  private final CandidatePairs candidates;
  private final ColumnWeights weights;
  private final CandidateRanking ranking;
  private final double cut;

  /** Two rows, and for how many of their items it holds. */
  record Link(
      int one, int other, int times, float score, List<Float> shares, Match.Standing standing) {

    Match between(int oneItem, int otherItem) {
      return new Match(oneItem, otherItem, score, shares, standing);
    }
  }

  /** For {@link PairCardinality#ALL}, the two lists are the same. */
  Linkage(
      Corpus corpus,
      int oneList,
      int otherList,
      PairCardinality cardinality,
      VerdictPairs verdictPairs,
      @Nullable Double minScore,
      ParallelLoop loop) {
    this.corpus = corpus;
    this.verdictPairs = verdictPairs;
    this.minScore = minScore;
    DistinctItems rows = corpus.rows;
    int[] left = rows.of(oneList);
    int[] right = rows.of(otherList);
    List<Long> ruled =
        verdictPairs.pairs().stream()
            .filter(
                pair ->
                    rows.first(CandidatePairs.rowOf(pair, 0)).list() == oneList
                        && rows.first(CandidatePairs.rowOf(pair, 1)).list() == otherList)
            .toList();
    long[] pairs =
        left.length == 0 || right.length == 0
            ? new long[0]
            : corpus.candidates(
                left,
                cardinality == PairCardinality.ALL ? new int[0] : right,
                ruled,
                loop.from(0, 0.6));
    candidates = new CandidatePairs(corpus, pairs, loop.from(0.6, 0.9));

    Function<CandidateRanking, MatchThreshold> cutOf =
        ranked -> new MatchThreshold(ranked, left.length, right.length, rows.size());
    ColumnWeights assumed = ColumnWeights.assumed(corpus);
    ColumnWeights learnt = assumed;
    for (int round = 0; round < ROUNDS_OF_LEARNING && corpus.columns.size() > 1; round++) {
      loop.progress().accept(0.9);
      CandidateRanking trial =
          new CandidateRanking(candidates, learnt.lenient(), rows, verdictPairs, cardinality);
      MatchThreshold threshold = cutOf.apply(trial);
      int[] sure = threshold.atLeast(threshold.choose());
      learnt = assumed.learnt(candidates, sure, runnersUp(trial, sure));
    }
    weights = learnt;
    ranking = new CandidateRanking(candidates, weights, rows, verdictPairs, cardinality);
    cut = minScore == null ? cutOf.apply(ranking).choose() : minScore;
  }

  private static int[] runnersUp(CandidateRanking ranking, int[] pairs) {
    return IntStream.of(pairs)
        .flatMap(
            pair ->
                IntStream.of(0, 1)
                    .filter(ranking::chooses)
                    .map(side -> ranking.runnerUp(pair, side, CandidateRanking.NONE)))
        .filter(pair -> pair != CandidateRanking.NONE)
        .toArray();
  }

  double cut() {
    return cut;
  }

  List<Double> weights() {
    return weights.all();
  }

  /** Those that are paired or in doubt, best first; then those that a verdict rejected. */
  List<Link> links() {
    List<Link> links = new ArrayList<>();
    BitSet listed = new BitSet();
    IntStream.of(ranking.taken).forEach(listed::set);
    for (int at = 0; at < ranking.taken.length; at++) {
      Match.Standing standing = standing(ranking.taken[at]);
      if (standing != null) {
        links.add(link(candidates, ranking.taken[at], ranking.times[at], standing));
      }
      // Else a person could accept a pair without seeing the one that is as good.
      for (int rival : standing == Match.Standing.LIKELY ? ties(ranking.taken[at]) : new int[0]) {
        if (!listed.get(rival) && ranking.score(rival) <= ranking.score(ranking.taken[at])) {
          listed.set(rival);
          links.add(link(candidates, rival, 1, Match.Standing.UNLIKELY));
        }
      }
    }
    for (int pair = 0; pair < candidates.size(); pair++) {
      if (verdictPairs.says(candidates.row(pair, 0), candidates.row(pair, 1), false)) {
        links.add(link(candidates, pair, 1, Match.Standing.REJECTED));
      }
    }
    return links;
  }

  /** Any two rows, by their score alone. Null if they are not alike enough to share a group. */
  @Nullable Link direct(int one, int other) {
    CandidatePairs pair =
        new CandidatePairs(
            corpus, new long[] {CandidatePairs.pair(one, other)}, new ParallelLoop(1, done -> {}));
    boolean alike =
        weights.score(pair, 0)
            >= (minScore == null ? Math.min(cut, MatchThreshold.USUAL) - DOUBT : cut);
    return alike ? link(pair, 0, 1, Match.Standing.SURE) : null;
  }

  private Link link(CandidatePairs among, int pair, int times, Match.Standing standing) {
    return new Link(
        among.row(pair, 0),
        among.row(pair, 1),
        times,
        weights.score(among, pair),
        weights.shares(among, pair),
        standing);
  }

  private Match.@Nullable Standing standing(int pair) {
    if (verdictPairs.says(candidates.row(pair, 0), candidates.row(pair, 1), true)) {
      return Match.Standing.ACCEPTED;
    }
    float score = ranking.score(pair);
    // As it is shown, so that a pair at min_score is within it.
    double over =
        (minScore == null ? ranking.strength(pair) : Math.round(score * 1000) / 1000.0) - cut;
    boolean certain = score >= CERTAIN && (minScore == null || over >= 0);
    if (score < (minScore == null ? HOPELESS : Float.MIN_NORMAL)) {
      return null;
    } else if (over < 0 && !certain) {
      return over >= -DOUBT || score >= Math.max(cut, MatchThreshold.USUAL)
          ? Match.Standing.UNLIKELY
          : null;
    }
    boolean tied = score < 1 && ties(pair).length > 0;
    return tied || (!certain && (over < DOUBT || score < 0.5))
        ? Match.Standing.LIKELY
        : Match.Standing.SURE;
  }

  /** The runners-up that are about as good as the pair, or better. */
  private int[] ties(int pair) {
    return IntStream.of(runnersUp(ranking, new int[] {pair}))
        .filter(rival -> ranking.score(rival) > ranking.score(pair) - TIE)
        .toArray();
  }
}
