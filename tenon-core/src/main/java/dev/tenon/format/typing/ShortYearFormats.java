package dev.tenon.format.typing;

import dev.tenon.value.DatePattern;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** For each order of day, month and year, the formats that read all of a column's short dates. */
final class ShortYearFormats implements Serializable {
  private static final int MOST_FORMATS = 8;

  /** Such as Thu, 1-Feb-24 9:30 PM: a weekday, three parts with two gaps, and the time. */
  private static final Pattern DATE =
      Pattern.compile(
          "(?i)(?:((?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)([., ]+))?"
              + "(\\d+|[a-z]+)([-./, ]+)(\\d+|[a-z]+)([-./, ]+)(\\d\\d)(.*)");

  enum Order {
    DAY_FIRST("dMy"),
    MONTH_FIRST("Mdy"),
    YEAR_FIRST("yMd");

    private final String letters;

    Order(String letters) {
      this.letters = letters;
    }
  }

  /** An order that some cell rules out has no entry. */
  private final Map<Order, Set<String>> formats = new EnumMap<>(Order.class);

  private transient @Nullable Map<String, DatePattern> compiled;

  /** A bit for each value, below 64, of the first and the last part. */
  private long firstParts;

  private long lastParts;
  private boolean halfDays;

  ShortYearFormats() {
    for (Order order : Order.values()) {
      formats.put(order, new LinkedHashSet<>());
    }
  }

  void add(String cell) {
    if (formats.isEmpty()) {
      return;
    }
    Matcher date = DATE.matcher(cell);
    if (!date.matches()) {
      formats.clear();
      return;
    }
    firstParts |=
        Character.isDigit(date.group(3).charAt(0)) ? 1L << Integer.parseInt(date.group(3)) : 0;
    lastParts |= 1L << Integer.parseInt(date.group(7));
    halfDays |= cell.endsWith("M") || cell.endsWith("m");
    formats.entrySet().removeIf(entry -> !covers(entry.getKey(), entry.getValue(), date));
  }

  /** Adds the cell's own format if it needs one, and says whether the order is still possible. */
  private boolean covers(Order order, Set<String> known, Matcher date) {
    if (known.stream().anyMatch(format -> fits(format, date.group()))) {
      return true;
    }
    String format = format(order, date);
    known.add(format);
    return known.size() <= MOST_FORMATS && fits(format, date.group());
  }

  private boolean fits(String format, String cell) {
    if (compiled == null) {
      compiled = new HashMap<>();
    }
    try {
      return compiled.computeIfAbsent(format, DatePattern::new).read(cell, 9) != null;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private static String format(Order order, Matcher date) {
    StringBuilder format = new StringBuilder();
    if (date.group(1) != null) {
      format.append(date.group(1).length() > 3 ? "EEEE" : "EEE").append(date.group(2));
    }
    for (int part = 0; part < 3; part++) {
      char letter = order.letters.charAt(part);
      String text = date.group(3 + 2 * part);
      boolean name = letter == 'M' && Character.isLetter(text.charAt(0));
      format.append(String.valueOf(letter).repeat(name ? Math.min(text.length(), 4) : 2));
      format.append(part < 2 ? date.group(4 + 2 * part) : "");
    }
    return format
        + date.group(8)
            .toUpperCase(Locale.ROOT)
            .replaceFirst("(?:Z|[+-]\\d\\d(?::?\\d\\d)?)$", "XXX")
            .replaceFirst("\\d+:\\d+", "H:mm")
            .replaceFirst(":\\d+", ":ss")
            .replaceFirst("(?<=ss[.,])\\d+", "SSS")
            .replaceFirst("H(.*)[AP]M", "h$1a");
  }

  void append(ShortYearFormats later) {
    formats.keySet().retainAll(later.formats.keySet());
    formats.forEach((order, known) -> known.addAll(later.formats.getOrDefault(order, Set.of())));
    firstParts |= later.firstParts;
    lastParts |= later.lastParts;
    halfDays |= later.halfDays;
  }

  /** The orders that fit, likeliest first: years vary less than days, and AM is American. */
  List<Order> orders() {
    List<Order> orders =
        new ArrayList<>(
            halfDays
                ? List.of(Order.MONTH_FIRST, Order.DAY_FIRST)
                : List.of(Order.DAY_FIRST, Order.MONTH_FIRST));
    boolean yearFirst =
        2 * Long.bitCount(firstParts) < Long.bitCount(lastParts) && firstParts >>> 13 != 0;
    orders.add(yearFirst ? 0 : 2, Order.YEAR_FIRST);
    orders.retainAll(formats.keySet());
    return orders;
  }

  List<String> of(Order order) {
    return List.copyOf(formats.getOrDefault(order, Set.of()));
  }
}
