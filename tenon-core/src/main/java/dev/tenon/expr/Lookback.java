package dev.tenon.expr;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a function such as {@code previous} reads for a row.
 *
 * @param filled for {@link Rows#LAST_FILLED}, what has to be filled
 */
public record Lookback(Rows rows, @Nullable Expr filled) {

  /** Which they are. */
  enum Rows {
    PREVIOUS,
    LAST_FILLED,
    SO_FAR
  }

  /** Takes a function's name in lower case; most read only their own row. */
  static Optional<Lookback> of(String function, Value argument) {
    return switch (function) {
      case "previous" -> Optional.of(new Lookback(Rows.PREVIOUS, null));
      case "filldown" -> Optional.of(new Lookback(Rows.LAST_FILLED, argument.cell()));
      case "runningsum" -> Optional.of(new Lookback(Rows.SO_FAR, null));
      default -> Optional.empty();
    };
  }

  public boolean isOneRow() {
    return rows != Rows.SO_FAR;
  }
}
