package dev.tenon.match.tolerance;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** One column's values as whole numbers, with the same differences wherever those are in reach. */
final class ToleranceAxis {
  private static final int MOST_DIGITS = 18;

  final long[] values;
  final long reach;

  private ToleranceAxis(long[] values, long reach) {
    this.values = values;
    this.reach = reach;
  }

  static ToleranceAxis of(List<BigDecimal> given, BigDecimal reach) {
    int places =
        Math.max(reach.scale(), given.stream().mapToInt(BigDecimal::scale).max().orElse(0));
    List<BigDecimal> values =
        wholeDigits(given) + places > MOST_DIGITS ? closedUp(given, reach) : given;
    // Places are lost only if they still do not fit; they are then under a billionth of the reach.
    int kept = Math.min(places, MOST_DIGITS - wholeDigits(values));
    BigDecimal widest = BigDecimal.TEN.pow(MOST_DIGITS).multiply(BigDecimal.valueOf(2));
    return new ToleranceAxis(
        values.stream().mapToLong(value -> whole(value.scaleByPowerOfTen(kept))).toArray(),
        whole(reach.scaleByPowerOfTen(kept).min(widest)));
  }

  /** Narrows each gap that is out of reach anyway, so that the values need fewer digits. */
  private static List<BigDecimal> closedUp(List<BigDecimal> values, BigDecimal reach) {
    TreeMap<BigDecimal, BigDecimal> moved = new TreeMap<>();
    values.forEach(value -> moved.put(value, value));
    BigDecimal previous = moved.firstKey();
    BigDecimal at = BigDecimal.ZERO;
    for (Map.Entry<BigDecimal, BigDecimal> entry : moved.entrySet()) {
      BigDecimal gap = entry.getKey().subtract(previous);
      BigDecimal tooFar = reach.signum() == 0 ? BigDecimal.ONE : reach.add(reach);
      at = at.add(gap.compareTo(reach) > 0 ? tooFar : gap);
      previous = entry.getKey();
      entry.setValue(at);
    }
    return values.stream().map(value -> Objects.requireNonNull(moved.get(value))).toList();
  }

  private static int wholeDigits(List<BigDecimal> values) {
    return values.stream()
        .filter(value -> value.signum() != 0)
        .mapToInt(value -> value.precision() - value.scale())
        .max()
        .orElse(0);
  }

  private static long whole(BigDecimal value) {
    return value.setScale(0, RoundingMode.FLOOR).longValueExact();
  }
}
