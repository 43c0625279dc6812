package dev.tenon.engine.streaming;

import java.util.Arrays;
import java.util.List;

/**
 * For an as-of lookup: each key's entries, by time and then in input order. Blank times go first.
 *
 * <pre>
 * starts   0           2     3        group g is from starts[g] to starts[g + 1]
 * pairs    9:00 9:30   8:15           each time is followed by its entry's address
 * </pre>
 */
final class AsOfIndex {
  private static final int SHORT_RUN = 24;

  private final int[] starts;

  /** A time, then its entry's address, so that both are on one cache line. */
  private final long[] pairs;

  /** The groups hold the number of each loaded entry's key, in order. */
  AsOfIndex(List<PackedRows.Loaded> loaded, int[] groups, int groupCount) {
    starts = new int[groupCount + 2];
    for (int group : groups) {
      starts[group + 2]++;
    }
    for (int group = 1; group < starts.length; group++) {
      starts[group] += starts[group - 1];
    }
    pairs = new long[2 * groups.length];
    int row = 0;
    for (PackedRows.Loaded piece : loaded) {
      for (int entry = 0; entry < piece.count(); entry++) {
        int at = 2 * starts[groups[row++] + 1]++;
        pairs[at] = piece.times()[entry];
        pairs[at + 1] = piece.address(entry);
      }
    }
    for (int group = 0; group < groupCount; group++) {
      sort(starts[group], starts[group + 1]);
    }
  }

  int size(int group) {
    return starts[group + 1] - starts[group];
  }

  /** As {@link KeyHashTable#prefetch}; a group below 0 is none. */
  long prefetch(int[] groups, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum +=
          groups[i] < 0 ? 0 : pairs[2 * starts[groups[i]]] + pairs[2 * starts[groups[i] + 1] - 1];
    }
    return sum;
  }

  /** The address of the last entry from the earliest time up to this one, or 0. */
  long latest(int group, long earliest, long time) {
    int low = starts[group];
    int high = starts[group + 1];
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (pairs[2 * middle] <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low > starts[group] && pairs[2 * low - 2] >= earliest ? pairs[2 * low - 1] : 0;
  }

  /** A stable merge sort; the library has none for pairs of longs. */
  private void sort(int from, int to) {
    if (to - from <= SHORT_RUN) {
      for (int next = from + 1; next < to; next++) {
        long time = pairs[2 * next];
        long address = pairs[2 * next + 1];
        int at = next;
        for (; at > from && pairs[2 * at - 2] > time; at--) {
          put(at, pairs[2 * at - 2], pairs[2 * at - 1]);
        }
        put(at, time, address);
      }
      return;
    }
    int middle = (from + to) >>> 1;
    sort(from, middle);
    sort(middle, to);
    long[] left = Arrays.copyOfRange(pairs, 2 * from, 2 * middle);
    for (int taken = 0, right = middle, at = from; taken < left.length; at++) {
      if (right < to && pairs[2 * right] < left[taken]) {
        put(at, pairs[2 * right], pairs[2 * right++ + 1]);
      } else {
        put(at, left[taken++], left[taken++]);
      }
    }
  }

  private void put(int index, long time, long address) {
    pairs[2 * index] = time;
    pairs[2 * index + 1] = address;
  }
}
