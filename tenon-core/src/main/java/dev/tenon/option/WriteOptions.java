package dev.tenon.option;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code write} asks of its location, as the user typed it. The writer checks the values.
 *
 * @param key for an upsert, columns of the rows that are written, spelled exactly
 */
public record WriteOptions(
    String location,
    @Nullable String sheet,
    @Nullable String separator,
    boolean keepFormulas,
    Mode mode,
    List<String> key)
    implements Serializable {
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

  public String sheetOrDefault() {
    return Objects.requireNonNullElse(sheet, "Sheet1");
  }
}
