package dev.tenon.expr;

import org.jspecify.annotations.Nullable;

/**
 * The rows that a window sees.
 *
 * @param reach for {@link Extent#RANGE}, how far back along the one sort key; null for no limit
 */
public record WindowFrame(Extent extent, @Nullable Long reach) {
  public static final WindowFrame NONE = new WindowFrame(Extent.NONE, null);
  public static final WindowFrame SO_FAR = new WindowFrame(Extent.ROWS, null);

  public enum Extent {
    /** For ranks and neighbours. */
    NONE,
    /** From the first row to this one. */
    ROWS,
    /** Up to the last row that ties with this one. */
    RANGE
  }
}
