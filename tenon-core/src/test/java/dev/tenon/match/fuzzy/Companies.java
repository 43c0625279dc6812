package dev.tenon.match.fuzzy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Invented company names, and other spellings of them. */
final class Companies {
  private static final List<String> TRADES =
      List.of(
          "Dairy",
          "Tools",
          "Foods",
          "Print",
          "Marine",
          "Dental",
          "Logistics",
          "Engineering",
          "Motors",
          "Bakery");
  private static final List<String> FORMS = List.of("", " Ltd", " Limited", " Inc.", " GmbH");

  private final Random random;
  private final List<String> founders;

  Companies(long seed) {
    random = new Random(seed);
    founders = Stream.generate(this::word).distinct().limit(1500).toList();
  }

  List<String> names(int count) {
    return Stream.generate(() -> pick(founders) + " " + pick(founders) + " " + pick(TRADES))
        .distinct()
        .limit(count)
        .toList();
  }

  /** With a slip in one word, perhaps in another order, and some legal form. */
  String respelled(String name) {
    List<String> words = new ArrayList<>(List.of(name.split(" ")));
    int word = random.nextInt(words.size());
    words.set(
        word, new StringBuilder(words.get(word)).deleteCharAt(1 + random.nextInt(4)).toString());
    Collections.rotate(words, random.nextInt(4) / 3);
    return String.join(" ", words) + pick(FORMS);
  }

  private String word() {
    StringBuilder word = new StringBuilder();
    for (int syllable = 0; syllable < 3; syllable++) {
      word.append("bcdfghklmnprstvw".charAt(random.nextInt(16)))
          .append("aeiou".charAt(random.nextInt(5)));
    }
    return word.toString();
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
