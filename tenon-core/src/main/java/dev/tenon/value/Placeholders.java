package dev.tenon.value;

import java.util.List;

/** Words that people type for "no value", which must not match as keys unasked. */
public final class Placeholders {
  /** In lower case. {@code NA} is absent: it is Namibia. */
  public static final List<String> WORDS = List.of("n/a", "#n/a", "null", "nan", "unknown", "-");

  private Placeholders() {}
}
