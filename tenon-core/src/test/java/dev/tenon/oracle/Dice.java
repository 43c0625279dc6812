package dev.tenon.oracle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded choices, and tables from few values so that they are full of ties and repeats. */
final class Dice {
  /** Each list is a kind of key; each of its items is one key's spellings. */
  private static final List<List<String>> KEYS =
      List.of(
          List.of("ash", "birch", "cedar", "elm", "fir", "oak", "yew"),
          List.of("ash co|Ash Co|ash  co", "elm|ELM|elm ", "fir|Fir", "oak", "N/A", "öl|ÖL"),
          List.of("-3", "0", "2", "9", "10", "11", "100", "12345678901234567890"),
          List.of("2|2.0", "7|007|7.0", "9.5|9.50", "10|010", "100"),
          List.of("2023-12-31", "2024-01-01", "2024-01-07", "2024-02-29", "2024-04-01"));

  private static final List<List<String>> AMOUNTS =
      List.of(
          List.of("1", "2", "9", "10", "-4", "0"),
          List.of("0.1", "0.2", "2.5", "2.50", "10", "-0.3", "9.999"),
          List.of("123456789012345678901234567890.5", "0.0000001", "-7", "7"));
  private static final List<String> WORDS = List.of("bath", "Bath", "York", "hull", "Zürich", "NA");

  private final Random random;
  private final Map<String, List<String>> keyKinds = new LinkedHashMap<>();
  private final List<String> amounts;

  Dice(long seed) {
    // Neighbouring seeds would otherwise start with the same choices.
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    for (String key : chance(30) ? List.of("key", "part") : List.of("key")) {
      List<String> kind = pick(KEYS);
      keyKinds.put(key, key.equals("key") ? kind : kind.subList(0, 2));
    }
    amounts = pick(AMOUNTS);
  }

  List<String> keys() {
    return List.copyOf(keyKinds.keySet());
  }

  boolean keysAreDates() {
    return keyKinds.values().stream().allMatch(kind -> Values.isMoment(kind.get(0)));
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String pick(String... choices) {
    return pick(List.of(choices));
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  List<String> sortItems(int least) {
    return shuffled(List.of("amount", "word", "at")).subList(0, between(least, 2)).stream()
        .map(column -> column + pick("", " desc"))
        .toList();
  }

  /** The keys, then {@code at}, {@code amount}, {@code word}, and the row's own name. */
  Sheet table(String name) {
    int size = pick(List.of(0, 1, 3, 3, 6, 6, 12, 12, 12, 40));
    int blanks = pick(List.of(0, 10, 30));
    int spelling = chance(40) ? -1 : between(0, 2);
    boolean times = chance(50);
    List<Map<String, String>> rows = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      Map<String, String> row = new HashMap<>();
      keyKinds.forEach((key, kind) -> row.put(key, chance(blanks) ? "" : spell(kind, spelling)));
      String time = times ? pick(" 00:00:00", " 00:00:01", " 12:00:00") : "";
      row.put("at", chance(blanks) ? "" : "2024-01-0" + between(1, 6) + time);
      row.put("amount", chance(blanks) ? "" : pick(amounts));
      row.put("word", chance(blanks) ? "" : pick(WORDS));
      row.put(name + "_row", name + i);
      rows.add(row);
    }
    return new Sheet(Sheet.concat(keys(), List.of("at", "amount", "word", name + "_row")), rows);
  }

  /** A table has one spelling of each key, or with a negative one, any. */
  private String spell(List<String> kind, int spelling) {
    List<String> spellings = List.of(pick(kind).split("\\|"));
    return spelling < 0 ? pick(spellings) : spellings.get(spelling % spellings.size());
  }
}
