package dev.tenon.connector.file;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A hash that is the same for any two spellings that the key rules might match. It is coarser than
 * they are: only letters and the digits 1 to 9 count, without case, accents or an exponent.
 */
final class KeyHash {
  private static final Pattern EXPONENT = Pattern.compile("(?<=[\\d.])E[+-]?\\d+[^A-Z\\d]*$");

  private KeyHash() {}

  /** The hash so far is that of the key's earlier parts. */
  static int of(int soFar, String cell) {
    String text = cell;
    for (int index = 0; index < cell.length(); index++) {
      if (cell.charAt(index) > 127) {
        text = Normalizer.normalize(cell, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
        break;
      }
    }
    text = text.toUpperCase(Locale.ROOT);
    if (text.indexOf('E') > 0) {
      text = EXPONENT.matcher(text).replaceFirst("");
    }
    int hash = soFar * 8191;
    for (int index = 0; index < text.length(); index++) {
      char letter = text.charAt(index);
      if ((letter >= '1' && letter <= '9') || (letter >= 'A' && letter <= 'Z')) {
        hash = hash * 131 + letter;
      }
    }
    return hash;
  }
}
