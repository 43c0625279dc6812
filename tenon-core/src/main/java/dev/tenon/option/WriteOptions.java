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
public record WriteOptions(String location, FileWriteOptions file, Mode mode, List<String> key)
    implements Serializable {
  /** How new rows meet the old. */
  public enum Mode {
    REPLACE,
    APPEND,
    UPSERT
  }

  public WriteOptions(
      String location, @Nullable String sheet, @Nullable String separator, boolean keepFormulas) {
    this(
        location,
        new FileWriteOptions(
            sheet, separator, keepFormulas ? Formulas.KEEP : null, null, false, null, null),
        Mode.REPLACE,
        List.of());
  }

  public @Nullable String separator() {
    return file.separator();
  }

  public @Nullable String sheet() {
    return file.sheet();
  }

  public boolean keepFormulas() {
    return file.formulas() == Formulas.KEEP;
  }

  public String sheetOrDefault() {
    return Objects.requireNonNullElse(sheet(), "Sheet1");
  }
}
