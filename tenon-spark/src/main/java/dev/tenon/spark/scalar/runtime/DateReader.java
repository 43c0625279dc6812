package dev.tenon.spark.scalar.runtime;

import dev.tenon.value.DatePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Lets Spark's SQL call {@link DatePattern#read}. */
public final class DateReader {
  /** The engines' timestamps hold microseconds. */
  private static final int FRACTION_DIGITS = 6;

  private static final Map<String, List<DatePattern>> PATTERNS = new ConcurrentHashMap<>();

  private DateReader() {}

  /** By the first pattern that fits. Each follows its length and a colon. */
  public static String read(@Nullable String text, String patterns) {
    for (DatePattern pattern : PATTERNS.computeIfAbsent(patterns, DateReader::listed)) {
      DatePattern.Reading read = text == null ? null : pattern.read(text, FRACTION_DIGITS);
      if (read != null) {
        return read.time().toString();
      }
    }
    return Answers.BLANK;
  }

  private static List<DatePattern> listed(String patterns) {
    List<DatePattern> list = new ArrayList<>();
    for (int start = 0; start < patterns.length(); ) {
      int colon = patterns.indexOf(':', start);
      start = colon + 1 + Integer.parseInt(patterns.substring(start, colon));
      list.add(new DatePattern(patterns.substring(colon + 1, start).strip()));
    }
    return list;
  }
}
