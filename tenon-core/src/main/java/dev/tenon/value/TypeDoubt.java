package dev.tenon.value;

import java.io.Serializable;

/**
 * Why a text column that is nearly numbers or dates may be carried along, but not sorted, ranked or
 * computed on.
 *
 * @param reason follows the column's name and names the first such cell: {@code is mostly dates,
 *     but a.csv:3 holds "soon"}
 * @param hint the options on the read that settle it
 */
public record TypeDoubt(Cause cause, String reason, String hint) implements Serializable {

  public enum Cause {
    /** Only dates like 01/02/2024, two-digit years, or only numbers like 1,234. */
    READS_TWO_WAYS,
    MOSTLY_DATES,
    MOSTLY_NUMBERS,
    /** Currency signs, units, percent signs or brackets. */
    DRESSED_NUMBERS
  }

  /** Ids often mix digits and letters, so nearly-numbers are good keys. */
  public boolean barsKeys() {
    return cause == Cause.READS_TWO_WAYS || cause == Cause.MOSTLY_DATES;
  }
}
