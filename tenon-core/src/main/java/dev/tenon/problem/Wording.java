package dev.tenon.problem;

import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** The phrases that messages share. */
public final class Wording {
  private static final int LONGEST_VALUE = 60;
  private static final int LONGEST_LIST = 12;

  private Wording() {}

  /** A user's value in quotes, cut short, with nothing in it that a terminal would act on. */
  public static String quoted(String value) {
    boolean tooLong = value.codePointCount(0, value.length()) > LONGEST_VALUE;
    String shown =
        tooLong ? value.substring(0, value.offsetByCodePoints(0, LONGEST_VALUE)) + "..." : value;
    return '"' + printable(shown) + '"';
  }

  /** The text with its control characters spelled out. */
  public static String printable(String value) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      switch (c) {
        case '\n' -> text.append("\\n");
        case '\r' -> text.append("\\r");
        case '\t' -> text.append("\\t");
        default ->
            text.append(
                Character.isISOControl(c) ? String.format(Locale.ROOT, "\\x%02x", (int) c) : c);
      }
    }
    return text.toString();
  }

  /** {@code 1,234}. */
  public static String number(long count) {
    StringBuilder digits = new StringBuilder(Long.toString(count));
    for (int at = digits.length() - 3; at > (count < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** {@code 1 row}, {@code 1,234 rows}. */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** {@code a, b, c and 4 more}. */
  public static String list(Collection<String> items) {
    List<String> shown = items.stream().limit(LONGEST_LIST).map(Wording::printable).toList();
    int rest = items.size() - shown.size();
    return String.join(", ", shown) + (rest > 0 ? " and " + rest + " more" : "");
  }

  /** A column's name as an expression spells it. */
  public static String inExpression(String column) {
    String name = printable(column);
    return name.matches("[\\p{L}_][\\p{L}\\p{N}_]*") ? name : "`" + name.replace("`", "``") + "`";
  }

  /** A word as a shell needs it. */
  public static String shellWord(String word) {
    return word.matches("[\\p{L}\\p{N}_./=-]+")
        ? word
        : "'" + printable(word).replace("'", "'\\''") + "'";
  }
}
