package dev.tenon.format.csv;

import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.io.Serializable;

/**
 * How a file parts its fields.
 *
 * @param spaced whether a space after the separator is part of it
 */
public record CsvDialect(char separator, boolean spaced) implements Serializable {
  static final CsvDialect COMMAS = new CsvDialect(',', false);

  /** A file of one column, which is split at nothing. */
  static final CsvDialect ONE_COLUMN = new CsvDialect('\n', false);

  boolean splits() {
    return separator != '\n';
  }

  /** The character that {@code separator:} names. */
  static char separatorOf(String option) {
    if (option.equalsIgnoreCase("tab") || option.equals("\\t")) {
      return '\t';
    }
    if (option.length() != 1 || !canSeparate(option.charAt(0))) {
      throw Problem.of(Wording.quoted(option) + " cannot be a separator")
          .exception("give one ASCII sign in quotes, such as \";\" or \"|\", or the word tab");
    }
    return option.charAt(0);
  }

  static boolean canSeparate(char character) {
    return character > 0
        && character < 0x7f
        && !Character.isLetterOrDigit(character)
        && "\"\r\n".indexOf(character) < 0;
  }
}
