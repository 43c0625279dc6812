package dev.tenon.match.tolerance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.plan.ResultRow;
import dev.tenon.plan.RoutineCode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys with enough rows for a tree of boxes, against a sort of all their pairs. */
class ToleranceRoutineTest {

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Pair(int left, int right, int[] gaps) {}

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void takesTheClosestPairsFirst(int seed) {
    Random random = new Random(seed);
    int[] tolerance = random.ints(1 + seed % 3, 0, 12).toArray();
    int spread = List.of(2, 15, 200, 30).get(seed % 4);
    List<List<int[]>> sides = new ArrayList<>();
    List<ResultRow> fed = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      sides.add(new ArrayList<>());
      for (int row = 0, rows = random.nextInt(100, 400); row < rows; row++) {
        int[] point = random.ints(tolerance.length, 0, spread).toArray();
        sides.get(side).add(point);
        fed.add(
            new ResultRow(
                IntStream.concat(IntStream.of(side, row), IntStream.of(point))
                    .mapToObj(String::valueOf)
                    .toList()));
      }
    }
    List<Pair> near = near(sides.get(0), sides.get(1), tolerance);
    BitSet lefts = new BitSet();
    BitSet rights = new BitSet();
    List<Pair> taken = new ArrayList<>();
    for (Pair pair : near) {
      if (!lefts.get(pair.left) && !rights.get(pair.right)) {
        lefts.set(pair.left);
        rights.set(pair.right);
        taken.add(pair);
      }
    }

    assertThat(pairs(fed, tolerance, false)).isEqualTo(names(near));
    assertThat(pairs(fed, tolerance, true)).isEqualTo(names(taken));
  }

  private static List<Pair> near(List<int[]> left, List<int[]> right, int[] tolerance) {
    List<Pair> near = new ArrayList<>();
    for (int one = 0; one < left.size(); one++) {
      for (int other = 0; other < right.size(); other++) {
        int[] gaps = new int[tolerance.length];
        boolean close = true;
        for (int axis = 0; axis < gaps.length; axis++) {
          gaps[axis] = Math.abs(left.get(one)[axis] - right.get(other)[axis]);
          close &= gaps[axis] <= tolerance[axis];
        }
        if (close) {
          near.add(new Pair(one, other, gaps));
        }
      }
    }
    near.sort((one, other) -> Arrays.compare(one.gaps, other.gaps));
    return near;
  }

  private static List<String> names(List<Pair> pairs) {
    return pairs.stream().map(pair -> pair.left + " " + pair.right).sorted().toList();
  }

  private static List<String> pairs(List<ResultRow> fed, int[] tolerance, boolean once) {
    List<String> found = new ArrayList<>();
    new ToleranceRoutine(
            IntStream.of(tolerance).mapToObj(BigDecimal::valueOf).toList(),
            once,
            ToleranceRoutine.Repeats.ANY)
        .run(
            fed.iterator(),
            new RoutineCode.Outlet() {
              @Override
              public void add(Object... cells) {
                if (cells[2] == ToleranceRoutine.PairStatus.PAIRED) {
                  found.add(cells[0] + " " + cells[1]);
                }
              }

              @Override
              public void progress(double done) {}

              @Override
              public int threads() {
                return 1;
              }
            });
    return found.stream().sorted().toList();
  }
}
