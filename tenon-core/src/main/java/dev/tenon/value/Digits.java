package dev.tenon.value;

/**
 * The most digits that a column's numbers have before and after the point, once any exponent is
 * written out. Leading zeros, and trailing zeros of a fraction, need not be counted.
 */
public record Digits(int whole, int fraction) {
  /** The digits that arithmetic keeps. */
  public static final int MOST = 38;

  public static final Digits NONE = new Digits(0, 0);
  public static final Digits UNKNOWN = new Digits(1000, 1000);

  public Digits {
    whole = Math.min(whole, 1000);
    fraction = Math.min(fraction, 1000);
  }

  /** Whether one fixed-point type holds every value. */
  public boolean fixed() {
    return Math.max(1, whole) + fraction <= MOST;
  }

  public Digits widen(Digits other) {
    return new Digits(Math.max(whole, other.whole), Math.max(fraction, other.fraction));
  }
}
