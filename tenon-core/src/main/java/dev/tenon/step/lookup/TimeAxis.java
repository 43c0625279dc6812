package dev.tenon.step.lookup;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.step.Input;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A lookup's two time columns as whole numbers of at most 18 digits, so that dates and bands of
 * numbers share all the rest of the code. A date or timestamp becomes microseconds. Decimals are
 * scaled, so 2.5 and 10.25 become 250 and 1025; those that would be too long go to {@link
 * RankedNumbers}.
 *
 * @param rows the input, over a plan from which {@code time} can be worked out
 * @param reference likewise for {@code changed}
 * @param reach the window's length on the axis
 * @param numeric whether the times are numbers
 * @param exact for an axis that keeps only the times' order and reach
 */
record TimeAxis(
    Input rows,
    Input reference,
    Expr time,
    Expr changed,
    @Nullable Long reach,
    boolean numeric,
    @Nullable Distance exact) {

  /** Longer than any two times are apart. */
  static final long ENDLESS = 2_000_000_000_000_000_000L;

  /** How far a reference row is from a row. */
  interface Distance {
    /** A sort key. The function gives where each field of that reference row is held. */
    Expr to(UnaryOperator<Field> held);
  }

  static TimeAxis none(Input rows, Input reference) {
    return new TimeAxis(rows, reference, Expr.TRUE, Expr.TRUE, null, false, null);
  }

  /** Whether two points are within the window of each other. */
  Expr reaches(Expr one, Expr other) {
    return reach == null
        ? Expr.TRUE
        : Op.AT_MOST.of(Op.ABS.of(Op.MINUS.of(one, other)), Expr.whole(reach));
  }

  /** Takes the fields that hold the two points, and what {@link Distance#to} does. */
  Expr distance(Field own, Field other, UnaryOperator<Field> held) {
    return exact == null ? Op.ABS.of(Op.MINUS.of(own, held.apply(other))) : exact.to(held);
  }

  String later() {
    return numeric ? "greater" : "later";
  }

  String earlier() {
    return numeric ? "smaller" : "earlier";
  }
}
