package dev.tenon.match.tolerance;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * One side's rows as points, numbered in input order, among which the closest that is still free
 * can be found. Closeness is by the first axis, then by the second, and lastly by that number.
 */
final class PointSet {
  static final int NONE = Integer.MAX_VALUE;

  private final long[] given;
  private final long[] tolerance;
  private final int axes;
  private final KdTree tree;
  private final int[] leafOf;
  private final boolean[] taken;

  /** For each box, the first of its points that is not taken. */
  private final int[] firstFree;

  private final long[] bestGaps;
  private int best;

  /** Takes the rows from one number up to another. */
  PointSet(List<ToleranceAxis> columns, int from, int to) {
    axes = columns.size();
    tolerance = columns.stream().mapToLong(axis -> axis.tolerance).toArray();
    given = new long[(to - from) * axes];
    Arrays.setAll(given, at -> columns.get(at % axes).values[from + at / axes]);
    tree = new KdTree(given, tolerance);
    bestGaps = new long[axes];
    leafOf = new int[to - from];
    taken = new boolean[to - from];
    firstFree = new int[tree.starts.length];
    for (int box = firstFree.length - 1; box > 0; box--) {
      firstFree[box] = firstIn(box);
      for (int at = tree.starts[box]; tree.isLeaf(box) && at < tree.ends[box]; at++) {
        leafOf[tree.numbers[at]] = box;
      }
    }
  }

  int size() {
    return leafOf.length;
  }

  /** The points in an order in which each lies near the last, which keeps a search in the cache. */
  int inTreeOrder(int index) {
    return tree.numbers[index];
  }

  long[] get(int point) {
    return Arrays.copyOfRange(given, point * axes, (point + 1) * axes);
  }

  boolean isTaken(int point) {
    return taken[point];
  }

  void take(int point) {
    taken[point] = true;
    for (int box = leafOf[point]; box > 0 && firstFree[box] == point; box /= 2) {
      firstFree[box] = firstIn(box);
    }
  }

  /** The closest point that is within the tolerance and not taken, or {@link #NONE}. */
  int closestTo(long[] from) {
    best = NONE;
    search(1, from);
    return best;
  }

  /**
   * Shows each point within the tolerance, taken or not, for as long as the visitor says to go on.
   */
  void forEachNear(long[] from, IntPredicate visitor) {
    forEachNear(1, from, visitor);
  }

  /** How many points are within the tolerance, counted up to a most. */
  int countNear(long[] from, int most) {
    int[] count = {0};
    forEachNear(from, point -> ++count[0] < most);
    return count[0];
  }

  private boolean forEachNear(int box, long[] from, IntPredicate visitor) {
    if (!isWithinTolerance(from, tree.lows, tree.highs, box)) {
      return true;
    } else if (!tree.isLeaf(box)) {
      return forEachNear(2 * box, from, visitor) && forEachNear(2 * box + 1, from, visitor);
    }
    for (int at = tree.starts[box]; at < tree.ends[box]; at++) {
      if (isWithinTolerance(from, tree.points, tree.points, at)
          && !visitor.test(tree.numbers[at])) {
        return false;
      }
    }
    return true;
  }

  private void search(int box, long[] from) {
    if (firstFree[box] == NONE || !mayBeatBest(from, tree.lows, tree.highs, box, firstFree[box])) {
      return;
    } else if (!tree.isLeaf(box)) {
      int axis = tree.splitAxes[box];
      boolean upperIsNearer =
          gap(from, tree.lows, tree.highs, 2 * box + 1, axis)
              < gap(from, tree.lows, tree.highs, 2 * box, axis);
      search(2 * box + (upperIsNearer ? 1 : 0), from);
      search(2 * box + (upperIsNearer ? 0 : 1), from);
      return;
    }
    for (int at = tree.starts[box]; at < tree.ends[box]; at++) {
      int point = tree.numbers[at];
      if (mayBeatBest(from, tree.points, tree.points, at, point) && !isTaken(point)) {
        best = point;
        for (int axis = 0; axis < axes; axis++) {
          bestGaps[axis] = gap(from, tree.points, tree.points, at, axis);
        }
      }
    }
  }

  /** Of a box, or of a point as a box with no size. */
  private boolean mayBeatBest(long[] from, long[] lows, long[] highs, int index, int first) {
    if (!isWithinTolerance(from, lows, highs, index)) {
      return false;
    }
    for (int axis = 0; best != NONE && axis < axes; axis++) {
      long gap = gap(from, lows, highs, index, axis);
      if (gap != bestGaps[axis]) {
        return gap < bestGaps[axis];
      }
    }
    return first < best;
  }

  private boolean isWithinTolerance(long[] from, long[] lows, long[] highs, int index) {
    for (int axis = 0; axis < axes; axis++) {
      if (gap(from, lows, highs, index, axis) > tolerance[axis]) {
        return false;
      }
    }
    return true;
  }

  private long gap(long[] from, long[] lows, long[] highs, int index, int axis) {
    int at = index * axes + axis;
    return Math.max(0, Math.max(lows[at] - from[axis], from[axis] - highs[at]));
  }

  private int firstIn(int box) {
    if (!tree.isLeaf(box)) {
      return Math.min(firstFree[2 * box], firstFree[2 * box + 1]);
    }
    int first = NONE;
    for (int at = tree.starts[box]; at < tree.ends[box]; at++) {
      first = isTaken(tree.numbers[at]) ? first : Math.min(first, tree.numbers[at]);
    }
    return first;
  }
}
