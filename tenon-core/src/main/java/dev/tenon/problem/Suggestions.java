package dev.tenon.problem;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds what a misspelled name was meant to be. */
public final class Suggestions {
  private static final int LONGEST_NAME = 200;

  private Suggestions() {}

  /** "did you mean x?" or, when nothing is near, "the {@code plural} are a, b". */
  public static String hint(String wrong, Collection<String> known, String plural) {
    return nearest(wrong, known)
        .map(name -> "did you mean " + Wording.printable(name) + "?")
        .orElseGet(
            () ->
                known.isEmpty()
                    ? "there are no " + plural
                    : "the " + plural + " are " + Wording.list(known));
  }

  public static Optional<String> nearest(String wrong, Collection<String> known) {
    if (wrong.length() > LONGEST_NAME) {
      return Optional.empty();
    }
    String typed = wrong.toLowerCase(Locale.ROOT);
    String best = null;
    int bestDistance = Math.max(1, typed.length() / 3) + 1;
    for (String name : known) {
      int distance = distance(typed, name.toLowerCase(Locale.ROOT));
      if (distance < bestDistance && distance < name.length()) {
        best = name;
        bestDistance = distance;
      }
    }
    return Optional.ofNullable(best);
  }

  /** The edit distance, in which swapping two neighbouring characters counts as one edit. */
  public static int distance(String a, String b) {
    int[] twoBack = new int[b.length() + 1];
    int[] oneBack = new int[b.length() + 1];
    for (int j = 0; j <= b.length(); j++) {
      oneBack[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      int[] row = new int[b.length() + 1];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int change = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
        row[j] = Math.min(Math.min(row[j - 1], oneBack[j]) + 1, oneBack[j - 1] + change);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], twoBack[j - 2] + 1);
        }
      }
      twoBack = oneBack;
      oneBack = row;
    }
    return oneBack[b.length()];
  }
}
