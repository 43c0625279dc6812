package dev.tenon.match.fuzzy;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The rows of all lists, ready to be searched and compared. */
final class Corpus {
  /** How many partners each row proposes. */
  private static final int PROPOSALS = 8;

  final DistinctItems rows;
  final List<ColumnVocabulary> columns;
  private final int[] blocks;

  Corpus(DistinctItems rows, int width, ParallelLoop crew) {
    this.rows = rows;
    Map<String, Integer> numbers = new HashMap<>();
    blocks = new int[rows.size()];
    Arrays.setAll(
        blocks, row -> numbers.computeIfAbsent(rows.first(row).block(), unused -> numbers.size()));
    columns =
        IntStream.range(0, width)
            .mapToObj(
                column ->
                    new ColumnVocabulary(
                        rows.size(), row -> rows.first(row).cells().get(column), crew))
            .toList();
  }

  /**
   * The pairs worth comparing, in order.
   *
   * @param right empty to pair the left's rows among themselves
   */
  long[] candidates(int[] left, int[] right, Collection<Long> also, ParallelLoop crew) {
    int[][] clues = new int[blocks.length][];
    int[] all = IntStream.concat(IntStream.of(left), IntStream.of(right)).toArray();
    crew.from(0, 0.1)
        .forEach(
            all.length,
            () -> {
              SearchTokens own = new SearchTokens();
              return index -> clues[all[index]] = own.of(columns, all[index], blocks[all[index]]);
            });
    LongStream proposed =
        right.length == 0
            ? proposals(left, left, clues, crew.from(0.1, 1))
            : LongStream.concat(
                proposals(left, right, clues, crew.from(0.1, 0.55)),
                proposals(right, left, clues, crew.from(0.55, 1)));
    long[] pairs = LongStream.concat(proposed, also.stream().mapToLong(Long::longValue)).toArray();
    Arrays.sort(pairs);
    return IntStream.range(0, pairs.length)
        .filter(at -> at == 0 || pairs[at] != pairs[at - 1])
        .mapToLong(at -> pairs[at])
        .toArray();
  }

  private LongStream proposals(int[] seekers, int[] sought, int[][] clues, ParallelLoop crew) {
    InvertedIndex index = new InvertedIndex(sought, clues);
    int[][] found = new int[seekers.length][];
    crew.forEach(
        seekers.length,
        () -> {
          InvertedIndex.Searcher searcher = index.new Searcher();
          return seeker -> {
            int row = seekers[seeker];
            found[seeker] =
                searcher.find(
                    clues[row], PROPOSALS, other -> other != row && blocks[other] == blocks[row]);
          };
        });
    return IntStream.range(0, seekers.length)
        .boxed()
        .flatMapToLong(
            seeker ->
                IntStream.of(found[seeker])
                    .mapToLong(other -> CandidatePairs.pair(seekers[seeker], other)));
  }
}
