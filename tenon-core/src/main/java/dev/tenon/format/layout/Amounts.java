package dev.tenon.format.layout;

import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.RowBuffer;
import java.io.Serializable;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Reads the numbers of a row, roughly and quickly, for adding up. The columns have no types yet, so
 * each is read twice: with a decimal point, and with a decimal comma.
 */
final class Amounts implements Serializable {
  private static final int MOST_COLUMNS = 24;

  private final int[] fields;

  Amounts(BodyProfile profile) {
    fields =
        IntStream.range(0, profile.fields())
            .filter(field -> profile.kind(field) == CellKind.NUMBER && !profile.isYears(field))
            .limit(MOST_COLUMNS)
            .toArray();
  }

  /** Room for two readings of each column. */
  double[] zeros() {
    return new double[2 * fields.length];
  }

  /** A cell that is no number reads as 0. */
  void read(RowBuffer row, double[] values) {
    for (int index = 0; index < fields.length; index++) {
      int field = fields[index];
      boolean digits = field < row.count && (row.marks[field] & CellFlags.DIGIT) != 0;
      values[2 * index] = digits ? value(row, field, '.') : 0;
      values[2 * index + 1] =
          digits ? value(row, field, (row.marks[field] & CellFlags.TYPED) != 0 ? '.' : ',') : 0;
    }
  }

  private static double value(RowBuffer row, int field, char mark) {
    double digits = 0;
    double scale = 0;
    boolean negative = false;
    for (int at = row.starts[field]; at < row.ends[field]; at++) {
      byte character = row.bytes[at];
      if (character >= '0' && character <= '9') {
        digits = digits * 10 + (character - '0');
        scale *= 10;
      } else if (character == mark) {
        scale = 1;
      } else {
        negative |= character == '-' || character == '(';
      }
    }
    return (negative ? -digits : digits) / Math.max(1, scale);
  }

  /**
   * Whether some column's value is its expected one, give or take this share of it. Beside its
   * sums, a total often has averages.
   */
  static boolean agree(double[] values, IntToDoubleFunction expected, double share) {
    return IntStream.range(0, values.length)
        .anyMatch(
            at ->
                values[at] != 0
                    && Math.abs(values[at] - expected.applyAsDouble(at))
                        <= share * Math.abs(values[at]));
  }
}
