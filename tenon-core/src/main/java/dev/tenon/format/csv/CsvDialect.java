package dev.tenon.format.csv;

import dev.tenon.option.TextOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.io.Serializable;

/**
 * How a file parts its fields.
 *
 * @param spaced whether a space after the separator is part of it; if that is a space itself, any
 *     number are
 */
public record CsvDialect(char separator, boolean spaced, TextOptions.Quotes quotes)
    implements Serializable {
  static final CsvDialect COMMAS = new CsvDialect(',', false);

  /** A file of one column, which is split at nothing. */
  static final CsvDialect ONE_COLUMN = new CsvDialect('\n', false);

  /** The word by which {@code separator:} names runs of spaces. */
  static final String SPACES = "spaces";

  public CsvDialect(char separator, boolean spaced) {
    this(separator, spaced, TextOptions.Quotes.STANDARD);
  }

  CsvDialect with(TextOptions.Quotes other) {
    return new CsvDialect(separator, spaced, other);
  }

  /** What stands between two cells. */
  String between() {
    return spaced && separator != ' ' ? separator + " " : String.valueOf(separator);
  }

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
          .exception(
              "give one ASCII sign in quotes, such as \";\" or \"|\", the word tab or, to read, the word spaces");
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
