package dev.tenon.step;

import dev.tenon.yaml.Text;
import org.jspecify.annotations.Nullable;

/**
 * A table that a step names as an input, and how the step uses its rows.
 *
 * @param table a step or a side table; null for the step above
 */
public record InputUse(@Nullable Text table, Role role) {

  /** How an input's rows bear on the result. */
  public enum Role {
    /**
     * Each row gives its part of the result whatever the input's other rows are, so new rows can be
     * processed without the earlier ones.
     */
    ROW_BY_ROW,
    /** A row's effect may depend on the input's other rows, as in a sort or an aggregate. */
    WHOLE,
    /** The rows of another input are looked up in these, so all of them must be at hand. */
    REFERENCE,
    /** A reference whose later rows could change the result of a row that has gone on already. */
    LOOK_AHEAD_REFERENCE
  }

  public boolean isReference() {
    return role == Role.REFERENCE || role == Role.LOOK_AHEAD_REFERENCE;
  }

  public static InputUse rowByRow(@Nullable Text table) {
    return new InputUse(table, Role.ROW_BY_ROW);
  }

  public static InputUse whole(@Nullable Text table) {
    return new InputUse(table, Role.WHOLE);
  }

  public static InputUse reference(Text table) {
    return new InputUse(table, Role.REFERENCE);
  }
}
