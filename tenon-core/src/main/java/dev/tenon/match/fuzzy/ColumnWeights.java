package dev.tenon.match.fuzzy;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Makes one score of a pair's columns: a weighted mean of their likenesses, less a share for each
 * column that speaks against the pair.
 */
final class ColumnWeights {
  /** What a blank counts as: no evidence either way. */
  private static final double NEUTRAL = 0.45f;

  /** What a plain clash of numbers takes off, in a column of names. */
  private static final double CLASH = 0.9;

  /** What disagreement takes off, in a column where sure pairs never have it. */
  private static final double DISAGREEMENT = 0.6;

  /** Once sure pairs have disagreement in a column this often, it says nothing more. */
  private static final double USUAL_DISAGREEMENT = 0.03;

  /** With so many sure pairs, what they show counts as much as what was assumed. */
  private static final double ENOUGH_PAIRS = 30;

  /**
   * A short list cannot show how little a shared town says, so agreeing in part counts less there.
   */
  private static final double CAUTION = 0.6;

  /** Keeps a column that never varies from taking all the weight. */
  private static final double LEAST_VARIANCE = 0.05;

  private final double[] weights;
  private final double[] clashPenalty;
  private final double[] disagreementPenalty;

  /** The power of its own mean by which a score is multiplied. */
  private final double caution;

  private ColumnWeights(
      double[] weights, double[] clashPenalty, double[] disagreementPenalty, double caution) {
    this.caution = caution;
    double sum = DoubleStream.of(weights).sum();
    this.weights = DoubleStream.of(weights).map(weight -> sum == 0 ? 0 : weight / sum).toArray();
    this.clashPenalty = clashPenalty;
    this.disagreementPenalty = disagreementPenalty;
  }

  /** Before any pair is known, a column counts by how well its words tell rows apart. */
  static ColumnWeights assumed(Corpus corpus) {
    List<ColumnVocabulary> columns = corpus.columns;
    return new ColumnWeights(
        columns.stream().mapToDouble(column -> StrictMath.pow(column.meanWeight(), 0.7)).toArray(),
        columns.stream()
            .mapToDouble(column -> columns.size() == 1 || column.holdsNames() ? CLASH : 0)
            .toArray(),
        new double[columns.size()],
        columns.size() == 1 ? 0 : CAUTION);
  }

  /** For finding the pairs to learn from, which must be free to show disagreement. */
  ColumnWeights lenient() {
    return new ColumnWeights(weights, new double[weights.length], new double[weights.length], 0);
  }

  /**
   * As Fellegi and Sunter do, weighs a column by how it differs between pairs that are the same and
   * pairs that are not. No one has labelled those: they are the sure pairs, and their runners-up.
   */
  ColumnWeights learnt(CandidatePairs candidates, int[] sure, int[] runnersUp) {
    double trust = sure.length / (sure.length + ENOUGH_PAIRS);
    double[] separation = new double[weights.length];
    double[] disagreement = new double[weights.length];
    for (int column = 0; column < weights.length; column++) {
      ColumnStatistics same = ColumnStatistics.of(candidates, sure, column);
      ColumnStatistics different = ColumnStatistics.of(candidates, runnersUp, column);
      separation[column] =
          Math.max(0, same.mean - different.mean)
              / (same.variance + different.variance + LEAST_VARIANCE)
              * Math.sqrt(weights[column]);
      disagreement[column] =
          trust * DISAGREEMENT * Math.max(0, 1 - same.disagreement / USUAL_DISAGREEMENT);
    }
    double sum = Math.max(Double.MIN_NORMAL, DoubleStream.of(separation).sum());
    Arrays.setAll(
        separation, column -> trust * separation[column] / sum + (1 - trust) * weights[column]);
    return new ColumnWeights(
        separation,
        DoubleStream.of(clashPenalty).map(share -> share * (1 - trust)).toArray(),
        disagreement,
        caution * (1 - trust) * (1 - trust));
  }

  private record ColumnStatistics(double mean, double variance, double disagreement) {

    static ColumnStatistics of(CandidatePairs candidates, int[] pairs, int column) {
      int[] filled =
          IntStream.of(pairs).filter(pair -> !candidates.isBlank(pair, column)).toArray();
      double mean = average(filled, pair -> candidates.likeness(pair, column), 0);
      return new ColumnStatistics(
          mean,
          average(filled, pair -> StrictMath.pow(candidates.likeness(pair, column) - mean, 2), 0),
          average(filled, pair -> candidates.disagreement(pair, column), 1));
    }

    private static double average(int[] pairs, IntToDoubleFunction value, double ifNone) {
      return IntStream.of(pairs).mapToDouble(value).average().orElse(ifNone);
    }
  }

  float score(CandidatePairs candidates, int pair) {
    return (float) Math.min(1, mean(candidates, pair) * kept(candidates, pair));
  }

  private double mean(CandidatePairs candidates, int pair) {
    double sum = 0;
    for (int column = 0; column < weights.length; column++) {
      sum += part(candidates, pair, column);
    }
    return sum;
  }

  /** What each column adds to the score. */
  List<Float> shares(CandidatePairs candidates, int pair) {
    double kept = kept(candidates, pair);
    return IntStream.range(0, weights.length)
        .mapToObj(column -> (float) (part(candidates, pair, column) * kept))
        .toList();
  }

  List<Double> all() {
    return DoubleStream.of(weights).boxed().toList();
  }

  private double part(CandidatePairs candidates, int pair, int column) {
    return weights[column]
        * (candidates.isBlank(pair, column) ? NEUTRAL : candidates.likeness(pair, column));
  }

  private double kept(CandidatePairs candidates, int pair) {
    double kept = caution == 0 ? 1 : StrictMath.pow(mean(candidates, pair), caution);
    double filled = 0;
    for (int column = 0; column < weights.length; column++) {
      if (!candidates.isBlank(pair, column)) {
        filled += weights[column];
        kept *=
            1
                - clashPenalty[column] * candidates.clash(pair, column)
                - disagreementPenalty[column] * candidates.disagreement(pair, column);
      }
    }
    // Agreeing on a town says little where the names are missing.
    return kept * Math.min(1, 2 * filled);
  }
}
