package dev.tenon.value.spelling;

import dev.tenon.value.Digits;

/** Reads a number as programs write it: a sign, digits, a point and an exponent. Reusable. */
public final class PlainNumber {
  /** Not the shortest spelling of its value. */
  public static final int ODD = 1;

  public static final int EXPONENT = 1 << 1;

  /** A leading zero, or more digits than arithmetic keeps. */
  public static final int CODE = 1 << 2;

  /** Spelled as no code is: with a point at one end, or an exponent and a point or sign. */
  public static final int NEVER_CODE = 1 << 3;

  /**
   * More likely an id than a number, and not to be matched by value: a part such as {@code 12E3},
   * or a telephone number such as {@code +447700900123}.
   */
  public static final int LIKE_ID = 1 << 4;

  private static final int TELEPHONE_DIGITS = 9;
  private static final int LARGEST_EXPONENT = 400;

  private int whole;
  private int fraction;
  private int flags;
  private CellShape look = CellShape.NUMBER;

  /** Whether the stretch, which is not empty, is such a number. */
  public boolean read(byte[] bytes, int start, int end) {
    byte sign = bytes[start];
    int wholeStart = sign == '-' || sign == '+' ? start + 1 : start;
    int wholeEnd = Utf8Bytes.skipDigits(bytes, wholeStart, end);
    int at = wholeEnd;
    whole = wholeEnd - wholeStart;
    fraction = 0;
    flags = sign == '+' ? ODD : 0;
    look = CellShape.NUMBER;
    if (at < end && bytes[at] == '.') {
      at = Utf8Bytes.skipDigits(bytes, at + 1, end);
      fraction = at - wholeEnd - 1;
      boolean likeThousands =
          fraction == 3 && at == end && whole >= 1 && whole <= 3 && bytes[wholeStart] != '0';
      look = likeThousands ? CellShape.POINT_OR_THOUSANDS : CellShape.POINT_NUMBER;
      if (whole == 0 || fraction == 0) {
        flags |= ODD | NEVER_CODE;
      }
    }
    if (whole + fraction == 0) {
      return false;
    }
    while (fraction > 0 && bytes[wholeEnd + fraction] == '0') {
      fraction--;
      flags |= ODD;
    }
    if (whole > 0 && bytes[wholeStart] == '0') {
      flags |= whole > 1 ? CODE | ODD : sign == '-' && fraction == 0 ? ODD : 0;
      while (whole > 1 && bytes[wholeEnd - whole] == '0') {
        whole--;
      }
    }
    if (at < end) {
      return readExponent(bytes, at, end, wholeStart == start && wholeEnd == at);
    }
    if (whole > Digits.MOST) {
      flags |= CODE;
    }
    if (sign == '+' && wholeEnd == end && end - wholeStart >= TELEPHONE_DIGITS) {
      flags |= LIKE_ID;
    }
    return true;
  }

  /** The same for digits alone, which is most numbers, where the caller knows that they are. */
  public void readDigits(byte[] bytes, int start, int end) {
    if (bytes[start] == '0' || end - start > Digits.MOST) {
      read(bytes, start, end);
    } else {
      whole = end - start;
      fraction = 0;
      flags = 0;
      look = CellShape.NUMBER;
    }
  }

  private boolean readExponent(byte[] bytes, int start, int end, boolean afterDigitsAlone) {
    if ((bytes[start] | 0x20) != 'e' || start + 1 == end) {
      return false;
    }
    byte sign = bytes[start + 1];
    int digits = sign == '-' || sign == '+' ? start + 2 : start + 1;
    if (digits == end || end - digits > 3 || Utf8Bytes.skipDigits(bytes, digits, end) < end) {
      return false;
    }
    int exponent = 0;
    for (int at = digits; at < end; at++) {
      exponent = exponent * 10 + bytes[at] - '0';
    }
    int shift = sign == '-' ? -exponent : exponent;
    whole = Math.max(1, whole + shift);
    fraction = Math.max(0, fraction - shift);
    flags |= ODD | EXPONENT | (afterDigitsAlone && digits == start + 1 ? LIKE_ID : NEVER_CODE);
    return exponent <= LARGEST_EXPONENT;
  }

  /** The digits before the point, without leading zeros. */
  public int whole() {
    return whole;
  }

  /** The digits after the point, without trailing zeros. */
  public int fraction() {
    return fraction;
  }

  public int flags() {
    return flags;
  }

  public CellShape look() {
    return look;
  }
}
