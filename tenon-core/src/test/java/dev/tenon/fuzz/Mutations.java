package dev.tenon.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** Damages text the way that typing and pasting do. */
final class Mutations {
  private static final Pattern TOKEN = Pattern.compile("(?s)\\w+|.");
  private static final List<String> PIECES =
      List.of(
          "{",
          "}",
          "[",
          "]",
          "(",
          ")",
          ",",
          ":",
          ": ",
          "- ",
          "? ",
          "'",
          "\"",
          "`",
          "\\",
          "#",
          " #",
          "&x ",
          "*x",
          "!",
          "|",
          ">",
          "%",
          "${",
          "${p}",
          "$${",
          ".",
          "/",
          "*",
          "\n",
          "\n  ",
          "\t",
          "\r",
          "\0",
          "\u2028",
          "\u00a0",
          "😀",
          "\"\\ud800\"",
          "\"\\0\"",
          "''",
          "[]",
          "{}",
          "null",
          "0",
          "-1",
          "1e99",
          "99999999999999999999",
          "all",
          "none",
          "desc",
          "_key[1]",
          "count()");

  private Mutations() {}

  static String of(String text, Random random) {
    List<String> tokens =
        new ArrayList<>(TOKEN.matcher(text).results().map(found -> found.group()).toList());
    List<String> words = tokens.stream().filter(token -> token.matches("\\w+")).toList();
    for (int edits = random.nextInt(1, 3); edits > 0 && !tokens.isEmpty(); edits--) {
      int at = random.nextInt(tokens.size());
      if (random.nextBoolean() && !words.isEmpty()) {
        // A word for a word gets past the parser, to the checks behind it.
        String word = pick(words, random);
        at = Math.max(0, random.nextBoolean() ? tokens.indexOf(word) : tokens.lastIndexOf(word));
        tokens.set(at, pick(random.nextBoolean() ? words : PIECES, random));
      } else if (random.nextBoolean()) {
        tokens.add(at, pick(PIECES, random));
      } else {
        tokens.subList(at, Math.min(tokens.size(), at + random.nextInt(1, 6))).clear();
      }
    }
    return String.join("", tokens);
  }

  static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
