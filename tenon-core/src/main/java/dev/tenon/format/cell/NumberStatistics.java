package dev.tenon.format.cell;

import dev.tenon.value.Digits;
import dev.tenon.value.spelling.PlainNumber;
import java.io.Serializable;

/** The most that is true of any of a column's plain numbers. */
public final class NumberStatistics implements Serializable {
  private int whole;
  private int fraction;
  private int flags;

  public void add(PlainNumber number) {
    whole = Math.max(whole, number.whole());
    fraction = Math.max(fraction, number.fraction());
    flags |= number.flags();
  }

  public void add(NumberStatistics other) {
    whole = Math.max(whole, other.whole);
    fraction = Math.max(fraction, other.fraction);
    flags |= other.flags;
  }

  /** The most digits before the point. */
  public int whole() {
    return whole;
  }

  /** Whether any number had this flag of {@link PlainNumber}. */
  public boolean any(int flag) {
    return (flags & flag) != 0;
  }

  public Digits digits() {
    return new Digits(whole, fraction);
  }
}
