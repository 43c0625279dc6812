package dev.tenon.format.csv;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How the cells of a column spell their dates and times. No value is rounded to fit: a time gets
 * the seconds and the fraction that it needs, and keeps its zone.
 *
 * <pre>
 * old cell             value                  new cell
 * 1/31/2024 9:05 AM    2024-02-03 14:00:30    2/3/2024 2:00:30 PM
 * </pre>
 */
final class ExistingDates {
  private static final Pattern TIME =
      Pattern.compile(
          "(?i)(T|,? +)(\\d{1,2}):\\d\\d(:\\d\\d)?(?:[.,](\\d+))?( ?[ap]m)?[^:]*(?::\\d\\d)?$");
  private static final Pattern VALUE =
      Pattern.compile(".{11}(\\d\\d):(\\d\\d)(:\\d\\d)?(?:\\.(\\d+))?(.*)");
  private static final Pattern TOKEN = Pattern.compile("\\d+|\\p{Alpha}+|.");
  private static final int DATE_LENGTH = "2024-01-31".length();

  private final String pattern;
  private final DateTimeFormatter day;
  private final boolean capitals;
  private String beforeTime = " ";
  private boolean paddedHour = true;
  private boolean seconds = true;
  private int fractionDigits;
  private @Nullable String halfDay;

  /** Takes some filled cells, the latest last, all of which read as dates without a format. */
  ExistingDates(List<String> cells, boolean monthFirst) {
    List<String> days = new ArrayList<>();
    boolean shortHour = false;
    boolean zeroHour = false;
    for (String cell : cells) {
      Matcher time = TIME.matcher(cell);
      boolean timed = time.find();
      days.add(timed ? cell.substring(0, time.start()) : cell);
      if (timed) {
        beforeTime = time.group(1);
        shortHour |= time.group(2).length() == 1;
        zeroHour |= time.group(2).matches("0.");
        seconds = time.group(3) != null;
        // Only a trailing zero shows that the fraction has a fixed length.
        String fraction = time.group(4);
        fractionDigits =
            fraction == null ? 0 : fraction.endsWith("0") ? fraction.length() : fractionDigits;
        halfDay = time.group(5);
      }
    }
    paddedHour = zeroHour || (!shortHour && halfDay == null);
    pattern = patternOf(days, monthFirst);
    day = DateTimeFormatter.ofPattern(pattern, Locale.US);
    String last = days.get(days.size() - 1);
    capitals = last.equals(last.toUpperCase(Locale.ROOT));
  }

  /** The last cell gives the pattern, and those like it say which numbers have leading zeros. */
  private static String patternOf(List<String> days, boolean monthFirst) {
    List<String> last = tokens(days.get(days.size() - 1));
    List<List<String>> alike =
        days.stream()
            .map(ExistingDates::tokens)
            .filter(each -> shape(each).equals(shape(last)))
            .toList();
    boolean named = last.stream().anyMatch(token -> Character.isLetter(token.charAt(0)));
    boolean anyShort = alike.stream().flatMap(List::stream).anyMatch(token -> token.matches("\\d"));
    boolean monthNext =
        !named && (last.get(0).length() == 4 || (monthFirst && !last.contains(".")));
    StringBuilder pattern = new StringBuilder();
    for (int at = 0; at < last.size(); at++) {
      int index = at;
      String token = last.get(at);
      List<String> seen = alike.stream().map(each -> each.get(index)).toList();
      if (token.matches("\\d{4}")) {
        pattern.append("uuuu");
      } else if (Character.isDigit(token.charAt(0))) {
        boolean padded = seen.stream().anyMatch(each -> each.startsWith("0")) || !anyShort;
        pattern.append((monthNext ? "M" : "d").repeat(padded ? 2 : 1));
        monthNext = !monthNext;
      } else if (Character.isLetter(token.charAt(0))) {
        pattern.append(
            seen.stream().anyMatch(each -> each.length() > 3 && !each.equalsIgnoreCase("sept"))
                ? "MMMM"
                : "MMM");
      } else {
        pattern.append(token);
      }
    }
    return pattern.toString();
  }

  private static List<String> tokens(String day) {
    return TOKEN.matcher(day).results().map(found -> found.group()).toList();
  }

  private static String shape(List<String> tokens) {
    return String.join("", tokens)
        .replaceAll("\\d{4}", "#")
        .replaceAll("\\p{Alpha}+", "M")
        .replaceAll("\\d+", "0");
  }

  /** Whether a date reads one way even in a column that has no other. */
  boolean isUnmistakable() {
    return pattern.startsWith("u") || pattern.contains(".") || pattern.contains("MMM");
  }

  /** Takes a date or a time as an engine spells it. */
  String spell(String value) {
    String date = day.format(LocalDate.parse(value.substring(0, DATE_LENGTH)));
    StringBuilder cell = new StringBuilder(capitals ? date.toUpperCase(Locale.ROOT) : date);
    Matcher time = VALUE.matcher(value);
    if (!time.matches()) {
      return cell.toString();
    }
    int hour = Integer.parseInt(time.group(1));
    int shown = halfDay == null ? hour : (hour + 11) % 12 + 1;
    String second = Objects.requireNonNullElse(time.group(3), ":00");
    String fraction = Objects.requireNonNullElse(time.group(4), "");
    fraction += "0".repeat(Math.max(0, fractionDigits - fraction.length()));
    cell.append(beforeTime).append(paddedHour && shown < 10 ? "0" : "").append(shown);
    cell.append(':').append(time.group(2));
    cell.append(seconds || !second.equals(":00") || !fraction.isEmpty() ? second : "");
    cell.append(fraction.isEmpty() ? "" : ".").append(fraction);
    if (halfDay != null) {
      cell.append(
          hour < 12
              ? halfDay.replace('P', 'A').replace('p', 'a')
              : halfDay.replace('A', 'P').replace('a', 'p'));
    }
    return cell.append(time.group(5)).toString();
  }
}
