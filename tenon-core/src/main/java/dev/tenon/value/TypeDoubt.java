package dev.tenon.value;

import dev.tenon.problem.Fix;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * Why a text column that is nearly numbers or dates may be carried along, but not sorted, ranked or
 * computed on.
 *
 * @param reason follows the column's name and names the first such cell: {@code is mostly dates,
 *     but a.csv:3 holds "soon"}
 * @param hint the options on the read that settle it
 * @param fixes the same as data. They are aimed at the read, whichever step the doubt stops
 */
public record TypeDoubt(Cause cause, String reason, String hint, List<Fix> fixes)
    implements Serializable {

  /** Each {@code %s} in the hint spells the options of the next fix. */
  public static TypeDoubt of(Cause cause, String reason, String hint, Fix... fixes) {
    return new TypeDoubt(cause, reason, hint.formatted((Object[]) fixes), List.of(fixes));
  }

  /** The same doubt, about a column that this step read. */
  TypeDoubt readBy(String step) {
    return new TypeDoubt(cause, reason, hint, fixes.stream().map(fix -> fix.orIn(step)).toList());
  }

  /** Without the fix that declares the column text, which settles nothing beside a typed one. */
  public TypeDoubt besideTyped() {
    List<Fix> rest =
        fixes.stream()
            .filter(
                fix ->
                    !(fix.set().get("types") instanceof Map<?, ?> types
                        && types.containsValue("text")))
            .toList();
    return new TypeDoubt(cause, reason, hint, rest);
  }

  /** What the summary says of the column. */
  public String note(String column) {
    return Wording.printable(column) + " stays text, as it " + reason;
  }

  /** The stop for a step that needs the column's type. */
  public Problem problem(String column) {
    return Problem.of(column + " " + reason).withHint(hint).withFixes(fixes);
  }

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
