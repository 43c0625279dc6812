package dev.tenon.spark.scalar.runtime;

import static dev.tenon.spark.scalar.runtime.Answers.BLANK;

import dev.tenon.value.spelling.WrittenNumber;
import org.jspecify.annotations.Nullable;

/** Lets Spark's SQL call {@link WrittenNumber#parse}. */
public final class WrittenNumbers {
  private WrittenNumbers() {}

  public static String number(@Nullable String text) {
    WrittenNumber.Parsed parsed = text == null ? null : WrittenNumber.parse(text);
    return parsed == null ? BLANK : parsed.number();
  }

  public static String unit(@Nullable String text) {
    WrittenNumber.Parsed parsed = text == null ? null : WrittenNumber.parse(text);
    return parsed == null ? BLANK : parsed.unit();
  }
}
