package dev.tenon.value.spelling;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Small questions about a stretch of UTF-8, answered without making a string of it. */
public final class Utf8Bytes {
  private Utf8Bytes() {}

  public static boolean isDigit(byte value) {
    return value >= '0' && value <= '9';
  }

  public static boolean isLetter(byte value) {
    int small = value | 0x20;
    return small >= 'a' && small <= 'z';
  }

  public static int skipDigits(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && isDigit(bytes[at])) {
      at++;
    }
    return at;
  }

  /** The length of the space, of any usual kind, that starts here; 0 if none does. */
  static int spaceAt(byte[] bytes, int at, int end) {
    if (at >= end) {
      return 0;
    }
    byte first = bytes[at];
    if (first >= 0) {
      return first == ' ' || first == '\t' || first == '\n' || first == '\r' ? 1 : 0;
    }
    if (first == (byte) 0xc2) {
      return at + 1 < end && bytes[at + 1] == (byte) 0xa0 ? 2 : 0;
    }
    if (at + 2 >= end || bytes[at + 1] != (byte) 0x80) {
      return 0;
    }
    int last = bytes[at + 2] & 0xff;
    boolean typographic = first == (byte) 0xe2 && (last <= 0x8a || last == 0xaf);
    boolean ideographic = first == (byte) 0xe3 && last == 0x80;
    return typographic || ideographic ? 3 : 0;
  }

  public static int trimStart(byte[] bytes, int start, int end) {
    int at = start;
    for (int length; (length = spaceAt(bytes, at, end)) > 0; ) {
      at += length;
    }
    return at;
  }

  public static int trimEnd(byte[] bytes, int start, int end) {
    int at = end;
    while (at > start) {
      int last = at - 1;
      while (last > start && (bytes[last] & 0xc0) == 0x80) {
        last--;
      }
      if (spaceAt(bytes, last, at) == 0) {
        break;
      }
      at = last;
    }
    return at;
  }

  /** Whether the stretch is this word of small ASCII characters, in any case. */
  public static boolean is(byte[] bytes, int start, int end, String word) {
    return end - start == word.length() && startsWith(bytes, start, end, word);
  }

  /** Whether the stretch starts with this word of small ASCII characters, in any case. */
  public static boolean startsWith(byte[] bytes, int start, int end, String word) {
    if (end - start < word.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      if (small(bytes[start + i]) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  public static byte small(byte value) {
    return value >= 'A' && value <= 'Z' ? (byte) (value | 0x20) : value;
  }

  public static String text(byte[] bytes, int start, int end) {
    return new String(bytes, start, end - start, UTF_8);
  }
}
