package dev.tenon.oracle;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What cells mean. Each random column holds one kind of value, so a cell's looks tell its type. */
final class Values {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
  private static final Pattern MOMENT = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");

  private Values() {}

  static boolean isNumber(String cell) {
    return NUMBER.matcher(cell).matches();
  }

  static boolean isMoment(String cell) {
    return MOMENT.matcher(cell).matches();
  }

  static LocalDateTime moment(String cell) {
    return LocalDateTime.parse(cell.contains(" ") ? cell.replace(' ', 'T') : cell + "T00:00");
  }

  static String written(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  /** Equal for values that {@code =} finds equal. */
  static String byValue(String cell) {
    if (isNumber(cell)) {
      return written(new BigDecimal(cell));
    }
    return isMoment(cell) ? moment(cell).toString() : cell;
  }

  /** Blanks go last in both directions. */
  static int compare(String one, String other, boolean descending) {
    if (one.isEmpty() || other.isEmpty()) {
      return Boolean.compare(one.isEmpty(), other.isEmpty());
    }
    int order =
        isNumber(one) && isNumber(other)
            ? new BigDecimal(one).compareTo(new BigDecimal(other))
            : byValue(one).compareToIgnoreCase(byValue(other));
    return descending ? -order : order;
  }

  /** Stable, by items such as {@code amount desc}. */
  static List<Map<String, String>> sorted(List<Map<String, String>> rows, List<String> items) {
    Comparator<Map<String, String>> order = Comparator.comparingInt(unused -> 0);
    for (String item : items) {
      String column = item.replace(" desc", "");
      order =
          order.thenComparing(
              row -> row.get(column), (one, other) -> compare(one, other, item.endsWith(" desc")));
    }
    return rows.stream().sorted(order).toList();
  }

  static List<String> filled(List<String> cells) {
    return cells.stream().filter(cell -> !cell.isEmpty()).toList();
  }

  static String firstFilled(List<String> cells) {
    return filled(cells).stream().findFirst().orElse("");
  }

  static long countDistinct(List<String> cells) {
    return filled(cells).stream().map(Values::byValue).distinct().count();
  }
}
