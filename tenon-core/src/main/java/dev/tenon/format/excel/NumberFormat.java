package dev.tenon.format.excel;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a cell's format says that its number is.
 *
 * @param mask for {@link Meaning#CODE}: a zero for each digit, among spaces and the signs {@code
 *     -./()}
 */
record NumberFormat(Meaning meaning, String mask) {

  enum Meaning {
    NUMBER,
    DATE,
    TIMESTAMP,
    TIME_OF_DAY,
    DURATION,
    /** Digits filled out with zeros, as a postal code is. */
    CODE
  }

  static final NumberFormat GENERAL = new NumberFormat(Meaning.NUMBER, "");

  /**
   * The format with this id.
   *
   * @param code the workbook's own code for the id, which built-in formats need not have
   */
  static NumberFormat of(int id, @Nullable String code) {
    return code == null ? new NumberFormat(builtIn(id), "") : parse(code);
  }

  private static Meaning builtIn(int id) {
    return switch (id) {
      case 14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58 ->
          Meaning.DATE;
      case 71, 72, 73, 74, 81 -> Meaning.DATE;
      case 22, 77 -> Meaning.TIMESTAMP;
      case 18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 75, 76, 78, 80 -> Meaning.TIME_OF_DAY;
      case 46, 79 -> Meaning.DURATION;
      default -> Meaning.NUMBER;
    };
  }

  private static NumberFormat parse(String code) {
    String small = code.toLowerCase(Locale.ROOT).replace("general", "#").replace("standard", "#");
    StringBuilder symbols = new StringBuilder();
    StringBuilder shown = new StringBuilder();
    for (int at = 0; at < small.length(); at++) {
      char symbol = small.charAt(at);
      if (symbol == '"' || symbol == '[') {
        int close = small.indexOf(symbol == '"' ? '"' : ']', at + 1);
        String inside = small.substring(at + 1, close < 0 ? small.length() : close);
        if (symbol == '[' && isElapsed(inside)) {
          return new NumberFormat(Meaning.DURATION, "");
        }
        shown.append(symbol == '"' ? inside.replace('0', '?') : "");
        at += inside.length() + 1;
      } else if ((symbol == '\\' || symbol == '_' || symbol == '*') && at + 1 < small.length()) {
        at++;
        shown.append(symbol == '\\' ? small.substring(at, at + 1).replace('0', '?') : "");
      } else if (symbol == ';') {
        break;
      } else {
        symbols.append(symbol);
        shown.append(symbol);
      }
    }
    Meaning meaning = meaningOf(symbols.toString());
    String mask = shown.toString();
    // A bare point or slash makes a fraction, where one that is escaped is only shown.
    boolean zeros = mask.matches("\\(?00([-0./() ]*0)?") && symbols.toString().matches("[-0() ]*");
    return meaning == Meaning.NUMBER && zeros
        ? new NumberFormat(Meaning.CODE, mask)
        : new NumberFormat(meaning, "");
  }

  private static boolean isElapsed(String inside) {
    return !inside.isEmpty()
        && "hms".indexOf(inside.charAt(0)) >= 0
        && inside.replace(inside.substring(0, 1), "").isEmpty();
  }

  private static Meaning meaningOf(String symbols) {
    if (symbols.contains("#") || symbols.startsWith("0")) {
      return Meaning.NUMBER;
    }
    boolean time = symbols.contains("h") || symbols.contains("s");
    boolean date =
        symbols.contains("y") || symbols.contains("d") || (symbols.contains("m") && !time);
    if (date) {
      return time ? Meaning.TIMESTAMP : Meaning.DATE;
    }
    return time ? Meaning.TIME_OF_DAY : Meaning.NUMBER;
  }
}
