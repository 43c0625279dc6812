package dev.tenon.match.tolerance;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A k-d tree in arrays. Each node is the bounding box of its points, and is split at the median of
 * one axis.
 *
 * <pre>
 *        1            box n has the halves 2n and 2n + 1,
 *    2       3        holds the points from starts[n] up to ends[n],
 *  4   5   6   7      and reaches from lows[n * axes + axis] to highs[n * axes + axis]
 * </pre>
 */
final class KdTree {
  private static final int LEAF = 8;

  /** The points, moved so that each box's lie together. */
  final long[] points;

  /** The number that each had before. */
  final int[] numbers;

  final int[] starts;
  final int[] ends;
  final int[] splitAxes;
  final long[] lows;
  final long[] highs;
  private final long[] tolerance;
  private final int axes;

  KdTree(long[] given, long[] tolerance) {
    this.tolerance = tolerance;
    axes = tolerance.length;
    points = given.clone();
    numbers = new int[points.length / axes];
    Arrays.setAll(numbers, number -> number);
    int boxes = numbers.length <= LEAF ? 2 : 4 * Integer.highestOneBit((numbers.length - 1) / LEAF);
    starts = new int[boxes];
    ends = new int[boxes];
    splitAxes = new int[boxes];
    lows = new long[boxes * axes];
    highs = new long[boxes * axes];
    build(1, 0, numbers.length);
  }

  boolean isLeaf(int box) {
    return ends[box] - starts[box] <= LEAF;
  }

  private void build(int box, int start, int end) {
    starts[box] = start;
    ends[box] = end;
    for (int axis = 0; axis < axes; axis++) {
      long low = Long.MAX_VALUE;
      long high = Long.MIN_VALUE;
      for (int at = start; at < end; at++) {
        low = Math.min(low, points[at * axes + axis]);
        high = Math.max(high, points[at * axes + axis]);
      }
      lows[box * axes + axis] = low;
      highs[box * axes + axis] = high;
    }
    if (!isLeaf(box)) {
      int middle = (start + end) >>> 1;
      splitAxes[box] = splitAxis(box);
      partition(start, middle, end, splitAxes[box]);
      build(2 * box, start, middle);
      build(2 * box + 1, middle, end);
    }
  }

  /**
   * While a box is wider than the tolerance, the axis on which it is widest for its tolerance.
   * After that the first axis with any spread, since closeness is judged by the axes in order.
   */
  private int splitAxis(int box) {
    int widest = 0;
    int firstSpread = 0;
    double most = 0;
    for (int axis = axes - 1; axis >= 0; axis--) {
      double spread = (double) (highs[box * axes + axis] - lows[box * axes + axis]);
      firstSpread = spread > 0 ? axis : firstSpread;
      if (spread / ((double) tolerance[axis] + 0.5) >= most) {
        most = spread / ((double) tolerance[axis] + 0.5);
        widest = axis;
      }
    }
    return most > 1 ? widest : firstSpread;
  }

  /**
   * Quickselect: moves the points so that those before the middle are the lesser along the axis.
   */
  private void partition(int start, int middle, int end, int axis) {
    int from = start;
    int to = end - 1;
    while (from < to) {
      // Which pivots are drawn changes the time, and never the parts.
      int pivot = ThreadLocalRandom.current().nextInt(from, to + 1);
      long value = points[pivot * axes + axis];
      int number = numbers[pivot];
      int below = from;
      int above = to;
      while (below <= above) {
        while (compare(below, axis, value, number) < 0) {
          below++;
        }
        while (compare(above, axis, value, number) > 0) {
          above--;
        }
        if (below <= above) {
          swap(below++, above--);
        }
      }
      if (middle <= above) {
        to = above;
      } else if (middle >= below) {
        from = below;
      } else {
        return;
      }
    }
  }

  private int compare(int at, int axis, long value, int number) {
    int order = Long.compare(points[at * axes + axis], value);
    return order != 0 ? order : Integer.compare(numbers[at], number);
  }

  private void swap(int one, int other) {
    int number = numbers[one];
    numbers[one] = numbers[other];
    numbers[other] = number;
    for (int axis = 0; axis < axes; axis++) {
      long value = points[one * axes + axis];
      points[one * axes + axis] = points[other * axes + axis];
      points[other * axes + axis] = value;
    }
  }
}
