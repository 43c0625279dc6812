package dev.tenon.match.tolerance;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Points in a tree of boxes, each cut in half along one axis. Box 1 holds all, and box n's halves
 * are 2n and 2n + 1. A point or a corner is a run of one number for each axis.
 */
final class KdTree {
  private static final int LEAF = 8;

  /** The points, moved so that each box's lie together. */
  final long[] points;

  /** The number that each had before. */
  final int[] numbers;

  final int[] starts;
  final int[] ends;
  final int[] cuts;
  final long[] lows;
  final long[] highs;
  private final long[] reach;
  private final int axes;

  KdTree(long[] given, long[] reach) {
    this.reach = reach;
    axes = reach.length;
    points = given.clone();
    numbers = new int[points.length / axes];
    Arrays.setAll(numbers, number -> number);
    int boxes = numbers.length <= LEAF ? 2 : 4 * Integer.highestOneBit((numbers.length - 1) / LEAF);
    starts = new int[boxes];
    ends = new int[boxes];
    cuts = new int[boxes];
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
      cuts[box] = axisToCut(box);
      part(start, middle, end, cuts[box]);
      build(2 * box, start, middle);
      build(2 * box + 1, middle, end);
    }
  }

  /** Cuts a box down to the size of the reach, and from there on in the order that gaps count. */
  private int axisToCut(int box) {
    int widest = 0;
    int firstSpread = 0;
    double most = 0;
    for (int axis = axes - 1; axis >= 0; axis--) {
      double spread = (double) (highs[box * axes + axis] - lows[box * axes + axis]);
      firstSpread = spread > 0 ? axis : firstSpread;
      if (spread / ((double) reach[axis] + 0.5) >= most) {
        most = spread / ((double) reach[axis] + 0.5);
        widest = axis;
      }
    }
    return most > 1 ? widest : firstSpread;
  }

  /** Moves the points so that those before the middle are the lesser along the axis. */
  private void part(int start, int middle, int end, int axis) {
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
