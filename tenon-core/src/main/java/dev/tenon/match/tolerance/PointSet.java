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
  private final long[] reach;
  private final int axes;
  private final KdTree boxes;
  private final int[] leafOf;
  private final boolean[] taken;

  /** For each box, the first of its points that is not taken. */
  private final int[] firsts;

  private final long[] bestGaps;
  private int best;

  /** Takes the rows from one number up to another. */
  PointSet(List<ToleranceAxis> columns, int from, int to) {
    axes = columns.size();
    reach = columns.stream().mapToLong(axis -> axis.reach).toArray();
    given = new long[(to - from) * axes];
    Arrays.setAll(given, at -> columns.get(at % axes).values[from + at / axes]);
    boxes = new KdTree(given, reach);
    bestGaps = new long[axes];
    leafOf = new int[to - from];
    taken = new boolean[to - from];
    firsts = new int[boxes.starts.length];
    for (int box = firsts.length - 1; box > 0; box--) {
      firsts[box] = firstIn(box);
      for (int at = boxes.starts[box]; boxes.isLeaf(box) && at < boxes.ends[box]; at++) {
        leafOf[boxes.numbers[at]] = box;
      }
    }
  }

  int size() {
    return leafOf.length;
  }

  /** The points in an order in which each lies near the last, which keeps a search in the cache. */
  int byPlace(int index) {
    return boxes.numbers[index];
  }

  long[] get(int point) {
    return Arrays.copyOfRange(given, point * axes, (point + 1) * axes);
  }

  boolean isTaken(int point) {
    return taken[point];
  }

  void take(int point) {
    taken[point] = true;
    for (int box = leafOf[point]; box > 0 && firsts[box] == point; box /= 2) {
      firsts[box] = firstIn(box);
    }
  }

  /** The closest point that is in reach and not taken, or {@link #NONE}. */
  int closestTo(long[] from) {
    best = NONE;
    search(1, from);
    return best;
  }

  /** Shows each point in reach, taken or not, for as long as the visitor says to go on. */
  void forEachNear(long[] from, IntPredicate visitor) {
    forEachNear(1, from, visitor);
  }

  /** How many points are in reach, counted up to a most. */
  int countNear(long[] from, int most) {
    int[] count = {0};
    forEachNear(from, point -> ++count[0] < most);
    return count[0];
  }

  private boolean forEachNear(int box, long[] from, IntPredicate visitor) {
    if (!isInReach(from, boxes.lows, boxes.highs, box)) {
      return true;
    } else if (!boxes.isLeaf(box)) {
      return forEachNear(2 * box, from, visitor) && forEachNear(2 * box + 1, from, visitor);
    }
    for (int at = boxes.starts[box]; at < boxes.ends[box]; at++) {
      if (isInReach(from, boxes.points, boxes.points, at) && !visitor.test(boxes.numbers[at])) {
        return false;
      }
    }
    return true;
  }

  private void search(int box, long[] from) {
    if (firsts[box] == NONE || !mayBeatBest(from, boxes.lows, boxes.highs, box, firsts[box])) {
      return;
    } else if (!boxes.isLeaf(box)) {
      int axis = boxes.cuts[box];
      boolean upperIsNearer =
          gap(from, boxes.lows, boxes.highs, 2 * box + 1, axis)
              < gap(from, boxes.lows, boxes.highs, 2 * box, axis);
      search(2 * box + (upperIsNearer ? 1 : 0), from);
      search(2 * box + (upperIsNearer ? 0 : 1), from);
      return;
    }
    for (int at = boxes.starts[box]; at < boxes.ends[box]; at++) {
      int point = boxes.numbers[at];
      if (mayBeatBest(from, boxes.points, boxes.points, at, point) && !isTaken(point)) {
        best = point;
        for (int axis = 0; axis < axes; axis++) {
          bestGaps[axis] = gap(from, boxes.points, boxes.points, at, axis);
        }
      }
    }
  }

  /** Of a box, or of a point as a box with no size. */
  private boolean mayBeatBest(long[] from, long[] lows, long[] highs, int index, int first) {
    if (!isInReach(from, lows, highs, index)) {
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

  private boolean isInReach(long[] from, long[] lows, long[] highs, int index) {
    for (int axis = 0; axis < axes; axis++) {
      if (gap(from, lows, highs, index, axis) > reach[axis]) {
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
    if (!boxes.isLeaf(box)) {
      return Math.min(firsts[2 * box], firsts[2 * box + 1]);
    }
    int first = NONE;
    for (int at = boxes.starts[box]; at < boxes.ends[box]; at++) {
      first = isTaken(boxes.numbers[at]) ? first : Math.min(first, boxes.numbers[at]);
    }
    return first;
  }
}
