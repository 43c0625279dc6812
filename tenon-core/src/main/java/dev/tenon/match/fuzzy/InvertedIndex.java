package dev.tenon.match.fuzzy;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds, among some rows, the few that share most rare clues with a given one. */
final class InvertedIndex {
  /** No search looks at more rows than this, so the time for a row does not grow with the lists. */
  private static final int EFFORT = 1500;

  private final int[] rows;
  private final int mask;
  private final int[] starts;
  private final int[] postings;
  private final float[] lengths;

  /** The clues are those of all rows, by their numbers. */
  InvertedIndex(int[] rows, int[][] clues) {
    this.rows = rows;
    int total = Math.toIntExact(IntStream.of(rows).mapToLong(row -> clues[row].length).sum());
    // Clues that share a slot only bring up a few more rows to compare.
    mask = Integer.highestOneBit(Math.min(1 << 26, Math.max(1 << 12, total))) * 2 - 1;
    starts = new int[mask + 2];
    for (int row : rows) {
      for (int clue : clues[row]) {
        starts[clue & mask]++;
      }
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    postings = new int[total];
    lengths = new float[rows.length];
    for (int index = rows.length - 1; index >= 0; index--) {
      lengths[index] = (float) Math.sqrt(clues[rows[index]].length);
      for (int clue : clues[rows[index]]) {
        postings[--starts[clue & mask]] = index;
      }
    }
  }

  /** One thread's searches. */
  final class Searcher {
    private final float[] sums = new float[rows.length];
    private final int[] touched = new int[EFFORT];

    /** The best so many rows, the earlier first where they tie. */
    int[] find(int[] clues, int most, IntPredicate allowed) {
      long[] bySize = new long[clues.length];
      Arrays.setAll(bySize, at -> (long) size(clues[at] & mask) << 32 | (clues[at] & mask));
      Arrays.sort(bySize);
      int count = 0;
      int effort = EFFORT;
      for (int at = 0;
          at < bySize.length && (effort == EFFORT || size((int) bySize[at]) <= effort);
          at++) {
        int slot = (int) bySize[at];
        int size = Math.min(effort, size(slot));
        float rarity = (float) StrictMath.log(2 + (double) rows.length / Math.max(1, size(slot)));
        for (int posting = starts[slot]; posting < starts[slot] + size; posting++) {
          int index = postings[posting];
          if (sums[index] == 0) {
            touched[count++] = index;
          }
          sums[index] += rarity * rarity;
        }
        effort -= size;
      }
      return best(count, most, allowed);
    }

    private int[] best(int count, int most, IntPredicate allowed) {
      long[] best = new long[most];
      for (int at = 0; at < count; at++) {
        int index = touched[at];
        long rank =
            (long) Float.floatToIntBits(sums[index] / lengths[index]) << 32
                | (Integer.MAX_VALUE - index);
        sums[index] = 0;
        if (rank > best[most - 1] && allowed.test(rows[index])) {
          int place = most - 1;
          for (; place > 0 && best[place - 1] < rank; place--) {
            best[place] = best[place - 1];
          }
          best[place] = rank;
        }
      }
      return Arrays.stream(best)
          .filter(rank -> rank > 0)
          .mapToInt(rank -> rows[Integer.MAX_VALUE - (int) rank])
          .toArray();
    }

    private int size(int slot) {
      return starts[slot + 1] - starts[slot];
    }
  }
}
