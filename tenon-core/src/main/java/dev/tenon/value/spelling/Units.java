package dev.tenon.value.spelling;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The signs and words that can stand beside a number without making it text. */
public final class Units {
  private static final int LONGEST = 12;
  private static final Pattern NUMERAL = Pattern.compile("\\p{N}");

  /** Those that may stand, in any case, before a space and a number. */
  public static final Set<String> CURRENCY_CODES =
      Set.of(
          ("usd eur gbp chf jpy cny cad aud nzd inr brl mxn sek nok dkk pln czk zar sgd hkd krw huf"
                  + " rub uah ils aed sar thb idr myr twd vnd ngn kes egp ars clp kr kr. rs rs. fr.")
              .split(" ", -1));

  /** Units that may touch their number. Any letter would do for a seat, such as 12A. */
  public static final Set<String> TOUCHING =
      Set.of(
          "kg", "g", "mg", "t", "lb", "lbs", "oz", "km", "cm", "mm", "mi", "ft", "in", "l", "ml",
          "h", "min", "s", "ms", "kB", "KB", "MB", "GB", "TB", "kW", "kWh", "Hz", "px", "kr", "zł",
          "Kč", "円", "元");

  private Units() {}

  /** Where a currency sign or code that starts here ends, or {@code start} if none does. */
  public static int skipCurrency(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && at - start < 3 && Utf8Bytes.isLetter(bytes[at])) {
      at++;
    }
    int sign = signLength(bytes, at, end);
    if (sign > 0) {
      return at + sign;
    }
    at += at < end && bytes[at] == '.' ? 1 : 0;
    boolean word = at > start && Utf8Bytes.spaceAt(bytes, at, end) > 0;
    return word
            && CURRENCY_CODES.contains(Utf8Bytes.text(bytes, start, at).toLowerCase(Locale.ROOT))
        ? at
        : start;
  }

  /** Whether what follows a number is its unit. */
  static boolean isUnit(byte[] bytes, int start, int end, boolean touching) {
    if (end - start > LONGEST) {
      return false;
    }
    if (signLength(bytes, start, end) == end - start) {
      return true;
    }
    for (int at = start; at < end; at++) {
      byte value = bytes[at];
      boolean inside = at > start && (value == '/' || value == '.' || value == '$');
      if (!Utf8Bytes.isLetter(value) && value >= 0 && !inside) {
        return false;
      }
    }
    if (bytes[start] < 0 && NUMERAL.matcher(Utf8Bytes.text(bytes, start, end)).lookingAt()) {
      // The half of "1 ½" must not be shed as a unit.
      return false;
    }
    boolean degrees =
        end - start >= 2 && bytes[start] == (byte) 0xc2 && bytes[start + 1] == (byte) 0xb0;
    return !touching || degrees || TOUCHING.contains(Utf8Bytes.text(bytes, start, end));
  }

  private static int signLength(byte[] bytes, int at, int end) {
    int first = at < end ? bytes[at] & 0xff : 0;
    int codePoint = first;
    int length = 1;
    if (first >= 0xe0 && first < 0xf0 && at + 2 < end) {
      codePoint = (first & 0xf) << 12 | (bytes[at + 1] & 0x3f) << 6 | (bytes[at + 2] & 0x3f);
      length = 3;
    } else if (first >= 0xc0 && first < 0xe0 && at + 1 < end) {
      codePoint = (first & 0x1f) << 6 | (bytes[at + 1] & 0x3f);
      length = 2;
    } else if (first != '$') {
      return 0;
    }
    return Character.getType(codePoint) == Character.CURRENCY_SYMBOL ? length : 0;
  }
}
