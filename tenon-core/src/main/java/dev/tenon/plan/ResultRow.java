package dev.tenon.plan;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One row of a small result, as text. */
public record ResultRow(List<@Nullable String> cells) {

  /** Empty for a blank. */
  public String text(int column) {
    return Objects.requireNonNullElse(cells.get(column), "");
  }

  /** Zero for a blank. */
  public long number(int column) {
    return text(column).isEmpty() ? 0 : Long.parseLong(text(column));
  }

  /** The cells from this one on. */
  public List<String> from(int column) {
    return IntStream.range(column, cells.size()).mapToObj(this::text).toList();
  }
}
