package dev.tenon.format.table;

import dev.tenon.value.KeyFolding;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A hash that is the same for any two keys that might match, as text by {@link KeyFolding} or as
 * numbers. It counts only letters, without their case, and digits other than 0, and leaves out an
 * exponent: {@code 1.5e3}, {@code 1500} and {@code 01500.0} all hash as "15". So does {@code 105},
 * which costs only a spare row. The hash is never stored.
 */
public final class KeyHash {
  private static final Pattern EXPONENT = Pattern.compile("(?<=[\\d.])e[+-]?\\d+[^a-z\\d]*$");

  private KeyHash() {}

  /** The hash so far is that of the key's earlier parts. */
  public static int of(int soFar, String cell) {
    String text = isAscii(cell) ? cell.toLowerCase(Locale.ROOT) : KeyFolding.foldCase(cell);
    if (text.indexOf('e') > 0) {
      text = EXPONENT.matcher(text).replaceFirst("");
    }
    int hash = soFar * 8191;
    for (int index = 0; index < text.length(); index++) {
      char letter = text.charAt(index);
      if (letter != '0' && Character.isLetterOrDigit(letter)) {
        hash = hash * 131 + letter;
      }
    }
    return hash;
  }

  private static boolean isAscii(String text) {
    for (int index = 0; index < text.length(); index++) {
      if (text.charAt(index) > 127) {
        return false;
      }
    }
    return true;
  }
}
