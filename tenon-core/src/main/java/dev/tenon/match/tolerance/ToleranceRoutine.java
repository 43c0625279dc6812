package dev.tenon.match.tolerance;

import dev.tenon.plan.ResultRow;
import dev.tenon.plan.RoutineCode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Pairs the rows of one key whose values differ by no more than a tolerance. SQL could do that only
 * in quadratic time; here each side goes into a {@link KdTree}.
 *
 * <p>Each input row holds its side (0 or 1), its position and its values; the left's rows come
 * first, and each side's in order. Each output row holds the left's position, the right's, and a
 * {@link PairStatus}.
 *
 * @param once whether a row is used at most once, the closest pairs first
 */
public record ToleranceRoutine(List<BigDecimal> tolerance, boolean once, Repeats repeats)
    implements RoutineCode {

  /** What a row of the result says. */
  public enum PairStatus {
    PAIRED,
    /** Its one row had partners within the tolerance, but all went to other rows. */
    LEFT_OVER,
    /** Its rows are a pair that repeats as it must not. It is the last of its key. */
    REFUSED
  }

  /** Which rows may have several partners within the tolerance. */
  public enum Repeats {
    ANY,
    /** Any, but never both rows of a pair. */
    ONE_OF_A_PAIR,
    LEFT_ROWS,
    RIGHT_ROWS,
    NONE;

    boolean allows(boolean left, boolean right) {
      return switch (this) {
        case ANY -> true;
        case ONE_OF_A_PAIR -> !(left && right);
        case LEFT_ROWS -> !right;
        case RIGHT_ROWS -> !left;
        case NONE -> !left && !right;
      };
    }
  }

  @Override
  public void run(Iterator<ResultRow> group, Outlet outlet) {
    List<List<Long>> positions = List.of(new ArrayList<>(), new ArrayList<>());
    List<List<BigDecimal>> columns =
        tolerance.stream().<List<BigDecimal>>map(each -> new ArrayList<>()).toList();
    group.forEachRemaining(
        row -> {
          positions.get((int) row.number(0)).add(row.number(1));
          for (int axis = 0; axis < columns.size(); axis++) {
            columns.get(axis).add(new BigDecimal(row.text(2 + axis)));
          }
        });
    if (positions.stream().noneMatch(List::isEmpty)) {
      List<ToleranceAxis> axes =
          IntStream.range(0, tolerance.size())
              .mapToObj(axis -> ToleranceAxis.of(columns.get(axis), tolerance.get(axis)))
              .toList();
      int lefts = positions.get(0).size();
      new GroupPairing(
              new PointSet(axes, 0, lefts),
              new PointSet(axes, lefts, columns.get(0).size()),
              positions,
              outlet)
          .pair(once, repeats);
    }
  }

  private record GroupPairing(
      PointSet left, PointSet right, List<List<Long>> positions, Outlet outlet) {
    private static final int ROWS_BETWEEN_REPORTS = 1 << 12;

    void pair(boolean once, Repeats repeats) {
      if (repeats != Repeats.ANY && refuses(repeats)) {
        return;
      }
      for (int row = 0; row < left.size(); row++) {
        int own = left.inTreeOrder(row);
        if (row % ROWS_BETWEEN_REPORTS == ROWS_BETWEEN_REPORTS - 1) {
          outlet.progress((double) row / left.size());
        }
        if (once) {
          pairFrom(own);
        } else {
          right.forEachNear(left.get(own), partner -> give(own, partner, PairStatus.PAIRED));
        }
      }
      for (int row = 0; once && row < Math.max(left.size(), right.size()); row++) {
        if (isLeftOver(left, row, right)) {
          give(row, PointSet.NONE, PairStatus.LEFT_OVER);
        }
        if (isLeftOver(right, row, left)) {
          give(PointSet.NONE, row, PairStatus.LEFT_OVER);
        }
      }
    }

    /**
     * Reports the first pair that repeats as it must not. Until that pair there are no more pairs
     * than rows, so even a quadratic result is refused quickly.
     */
    private boolean refuses(Repeats repeats) {
      for (int row = 0; row < left.size(); row++) {
        boolean several = right.countNear(left.get(row), 2) > 1;
        int[] first = {PointSet.NONE};
        right.forEachNear(
            left.get(row),
            partner -> {
              if (!repeats.allows(several, left.countNear(right.get(partner), 2) > 1)) {
                first[0] = Math.min(first[0], partner);
              }
              return true;
            });
        if (first[0] != PointSet.NONE) {
          return give(row, first[0], PairStatus.REFUSED);
        }
      }
      return false;
    }

    /**
     * Follows a chain of nearest neighbours until two rows are each other's closest, and pairs
     * those. This gives the same pairs as always taking the closest pair of all, in a few searches
     * for each row.
     *
     * <pre>
     * left 10, 14    right 13    tolerance 5
     * 10 -> 13 -> 14 -> 13       14 and 13 are paired; 10 searches again, and is left over
     * </pre>
     */
    private void pairFrom(int start) {
      List<Integer> chain = new ArrayList<>(left.isTaken(start) ? List.of() : List.of(start));
      while (!chain.isEmpty()) {
        int last = chain.size() - 1;
        boolean isLeft = last % 2 == 0;
        int row = chain.get(last);
        int closest = isLeft ? right.closestTo(left.get(row)) : left.closestTo(right.get(row));
        if (closest == PointSet.NONE) {
          chain.remove(last);
        } else if (last > 0 && closest == chain.get(last - 1)) {
          left.take(isLeft ? row : closest);
          right.take(isLeft ? closest : row);
          give(isLeft ? row : closest, isLeft ? closest : row, PairStatus.PAIRED);
          chain.subList(last - 1, last + 1).clear();
        } else {
          chain.add(closest);
        }
      }
    }

    private static boolean isLeftOver(PointSet own, int row, PointSet others) {
      return row < own.size() && !own.isTaken(row) && others.countNear(own.get(row), 1) > 0;
    }

    private boolean give(int ofLeft, int ofRight, PairStatus outcome) {
      outlet.add(
          ofLeft == PointSet.NONE ? null : positions.get(0).get(ofLeft),
          ofRight == PointSet.NONE ? null : positions.get(1).get(ofRight),
          outcome);
      return true;
    }
  }
}
