package dev.tenon.match.fuzzy;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises a cell after a spreadsheet, in any locale, has opened and saved it: {@code 1.50} may
 * come back as {@code 1,5}, and {@code 2024-01-31} as {@code 31/01/24}.
 */
final class SpreadsheetRespelling {
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,38}([.,]\\d{1,38})?");
  private static final Pattern MOMENT =
      Pattern.compile(
          "(\\d{1,4})[-./](\\d\\d?)[-./](\\d{1,4})(?:[ t](\\d\\d?):(\\d\\d)(?::[\\d.]+)?(?: ([ap])m)?)?");
  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]+");

  private SpreadsheetRespelling() {}

  /** A form of the cell that is the same before and after saving. */
  static String canonical(String cell) {
    String text = cell.strip().toLowerCase(Locale.ROOT);
    if (NUMBER.matcher(text).matches()) {
      return new BigDecimal(text.replace(',', '.')).stripTrailingZeros().toPlainString();
    }
    Matcher moment = MOMENT.matcher(text);
    return moment.matches() ? canonical(moment) : PUNCTUATION.matcher(text).replaceAll(" ").strip();
  }

  /**
   * Whether saving the cell could give the other, when their canonical forms are equal. Day and
   * month can swap only in a date such as {@code 1/2/2024}.
   */
  static boolean mayGive(String cell, String saved) {
    Matcher before = MOMENT.matcher(cell.strip().toLowerCase(Locale.ROOT));
    Matcher after = MOMENT.matcher(saved.strip().toLowerCase(Locale.ROOT));
    return !(before.matches() && after.matches() && hasMonthSecond(before) && hasMonthSecond(after))
        || number(before, 2) == number(after, 2);
  }

  private static boolean hasMonthSecond(Matcher moment) {
    return moment.group(1).length() > 2 || moment.group().charAt(moment.end(1)) == '.';
  }

  /** The century, the seconds and the order of day and month may all be lost. */
  private static String canonical(Matcher moment) {
    boolean yearFirst = moment.group(1).length() > 2;
    int year = number(moment, yearFirst ? 1 : 3) % 100;
    int one = number(moment, 2);
    int other = number(moment, yearFirst ? 3 : 1);
    int hour = number(moment, 4);
    if (moment.group(6) != null) {
      hour = hour % 12 + (moment.group(6).equals("p") ? 12 : 0);
    }
    int minute = hour * 60 + number(moment, 5);
    return year + "/" + Math.min(one, other) + "/" + Math.max(one, other) + "/" + minute;
  }

  private static int number(Matcher moment, int group) {
    String digits = moment.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
