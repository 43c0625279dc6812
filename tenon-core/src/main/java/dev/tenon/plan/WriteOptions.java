package dev.tenon.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options of a {@code write}, as the user typed them. The writer checks their values.
 *
 * @param key for an upsert, columns of the rows that are written, spelled exactly
 */
public record WriteOptions(
    String location,
    @Nullable String sheet,
    @Nullable String separator,
    boolean keepFormulas,
    Mode mode,
    List<String> key) {

  /** How new rows meet the old. */
  public enum Mode {
    REPLACE,
    APPEND,
    UPSERT
  }

  public WriteOptions(
      String location, @Nullable String sheet, @Nullable String separator, boolean keepFormulas) {
    this(location, sheet, separator, keepFormulas, Mode.REPLACE, List.of());
  }
}
