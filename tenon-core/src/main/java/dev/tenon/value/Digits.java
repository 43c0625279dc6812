package dev.tenon.value;

import java.io.Serializable;

/**
 * A bound on a column's numbers, once any exponent is written out.
 *
 * @param magnitude all are smaller than ten to this power; it is not whole so that a long chain of
 *     additions gains a digit only when it may really need one
 * @param fraction the most digits after the point, not counting trailing zeros
 */
public record Digits(double magnitude, int fraction) implements Serializable {
  /** The digits that arithmetic keeps. */
  public static final int MOST = 38;

  public static final Digits NONE = new Digits(0, 0);
  static final Digits UNKNOWN = new Digits(1000, 1000);

  /** Covers the rounding of logarithms. */
  private static final double MARGIN = 1e-9;

  public Digits {
    magnitude = Math.min(magnitude, 1000);
    fraction = Math.min(fraction, 1000);
  }

  /** The most digits before the point. */
  public int whole() {
    return (int) Math.ceil(magnitude);
  }

  /** Whether one fixed-point type holds every value. */
  public boolean fixed() {
    return Math.max(1, whole()) + fraction <= MOST;
  }

  public Digits widen(Digits other) {
    return new Digits(Math.max(magnitude, other.magnitude), Math.max(fraction, other.fraction));
  }

  /** Of a sum or difference. */
  public Digits plus(Digits other) {
    Digits wider = widen(other);
    double carry = Math.log10(1 + Math.pow(10, -Math.abs(magnitude - other.magnitude)));
    return new Digits(wider.magnitude + carry + MARGIN, wider.fraction);
  }
}
