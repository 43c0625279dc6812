package dev.tenon.expr;

import dev.tenon.problem.Wording;
import dev.tenon.yaml.Span;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pattern such as {@code dd/MM/yyyy}, in the engine's notation. */
record DatePattern(String format, boolean hasTime, boolean shortYear) {
  private static final Pattern PIECE = Pattern.compile("'([^']*)'|([A-Za-z])\\2*+|[^']");
  private static final Map<String, String> LETTERS =
      Map.ofEntries(
          Map.entry("yyyy", "%Y"),
          Map.entry("yy", "%y"),
          Map.entry("MMMM", "%B"),
          Map.entry("MMM", "%b"),
          Map.entry("MM", "%m"),
          Map.entry("M", "%-m"),
          Map.entry("dd", "%d"),
          Map.entry("d", "%-d"),
          Map.entry("EEEE", "%A"),
          Map.entry("EEE", "%a"),
          Map.entry("HH", "%H"),
          Map.entry("H", "%-H"),
          Map.entry("hh", "%I"),
          Map.entry("h", "%-I"),
          Map.entry("mm", "%M"),
          Map.entry("ss", "%S"),
          Map.entry("SSS", "%g"),
          Map.entry("SSSSSS", "%f"),
          Map.entry("a", "%p"));

  static DatePattern of(String pattern, Span span) {
    StringBuilder format = new StringBuilder();
    Set<String> used = new HashSet<>();
    Matcher piece = PIECE.matcher(pattern);
    while (piece.find()) {
      if (piece.group(2) == null) {
        String text = piece.group(1) == null ? piece.group() : piece.group(1);
        format.append(text.isEmpty() ? "'" : text.replace("%", "%%"));
        continue;
      }
      // People type YYYY and DD, and never mean week years or days of the year.
      String letters = piece.group().replace('Y', 'y').replace('D', 'd');
      if (!LETTERS.containsKey(letters)) {
        throw span.problem("a date format cannot hold " + Wording.quoted(piece.group()))
            .withHint(
                "use yyyy yy MMMM MMM MM M dd d EEEE EEE HH H hh h mm ss SSS a;"
                    + " put other letters in single quotes")
            .exception();
      }
      used.add(letters.substring(0, 1));
      format.append(LETTERS.get(letters));
    }
    if (used.isEmpty()) {
      throw span.problem("this date format names no part of a date")
          .withHint("write it like 'dd/MM/yyyy'")
          .exception();
    }
    boolean hours = used.contains("H") || used.contains("h");
    if (used.contains("m") && !hours && !used.contains("s")) {
      throw span.problem("in a date format, mm is minutes").withHint("months are MM").exception();
    }
    return new DatePattern(format.toString(), hours, format.indexOf("%y") >= 0);
  }
}
