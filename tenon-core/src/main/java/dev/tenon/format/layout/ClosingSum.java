package dev.tenon.format.layout;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds, among a table's first rows, a total that only its figures give away. It looks like any
 * row, so {@link RowScreen} passes it.
 *
 * <pre>
 * Chile   100  300
 * Peru     50  200
 * Cuba     25  100
 * World   175  600    ends the rows, and sums most columns
 * </pre>
 */
final class ClosingSum {
  static final long NONE = -1;

  private static final int LEAST_TERMS = 3;
  private static final double LEAST_SUM = 100;
  private static final double ROUNDED = 0.001;

  private ClosingSum() {}

  /** The number of its line, or {@link #NONE}. */
  static long lineAmong(List<Line> rows, BodyProfile body) {
    Amounts amounts = new Amounts(body);
    double[] sums = amounts.zeros();
    double[] values = amounts.zeros();
    for (int index = 0, terms = 0; index < rows.size(); index++) {
      Line line = rows.get(index);
      if (TotalsLabel.fieldIn(line.row) >= 0) {
        break;
      }
      amounts.read(line.row, values);
      boolean endsRows =
          index + 1 == rows.size()
              || rows.get(index + 1).afterGap()
              || rows.get(index + 1).filled == 1;
      if (endsRows
          && terms >= LEAST_TERMS
          && line.kind(line.first) == CellKind.TEXT
          && line.count(field -> line.kind(field) == CellKind.DATE) == 0
          && sumsMostColumns(values, sums)) {
        return line.number();
      }
      Arrays.setAll(sums, at -> sums[at] + values[at]);
      terms += body.matches(line) > 0 ? 1 : 0;
    }
    return NONE;
  }

  /** One column may add up by chance, so it takes two. Each has two readings. */
  private static boolean sumsMostColumns(double[] values, double[] sums) {
    long columns =
        IntStream.range(0, values.length)
            .filter(
                at ->
                    values[at] >= LEAST_SUM
                        && Math.abs(values[at] - sums[at]) <= ROUNDED * values[at])
            .map(at -> at / 2)
            .distinct()
            .count();
    return columns >= 2 && columns * 4 >= values.length;
  }
}
