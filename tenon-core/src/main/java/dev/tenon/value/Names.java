package dev.tenon.value;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** A table's column names, looked up exactly, then ignoring case, spaces and {@code _ - / .}. */
public final class Names {
  private final List<String> names;
  private final Map<String, List<Integer>> byFolded = new HashMap<>();

  public Names(List<String> names) {
    this.names = List.copyOf(names);
    for (int i = 0; i < names.size(); i++) {
      byFolded.computeIfAbsent(fold(names.get(i)), unused -> new ArrayList<>()).add(i);
    }
  }

  public List<String> all() {
    return names;
  }

  /** The indexes of the names that this one could mean: more than one is ambiguous. */
  public List<Integer> find(String name) {
    List<Integer> alike = byFolded.getOrDefault(fold(name), List.of());
    for (int index : alike) {
      if (names.get(index).equals(name)) {
        return List.of(index);
      }
    }
    return alike;
  }

  /**
   * For each of another table's names, the index of the name here that it lines up with, or -1.
   * Exact spellings pair first, and no name here is taken twice.
   */
  public int[] lineUp(List<String> others) {
    int[] partners = new int[others.size()];
    boolean[] taken = new boolean[names.size()];
    Arrays.fill(partners, -1);
    for (boolean exactly : new boolean[] {true, false}) {
      for (int i = 0; i < partners.length; i++) {
        for (int index : byFolded.getOrDefault(fold(others.get(i)), List.of())) {
          boolean fits = !exactly || names.get(index).equals(others.get(i));
          if (partners[i] < 0 && !taken[index] && fits) {
            partners[i] = index;
            taken[index] = true;
          }
        }
      }
    }
    return partners;
  }

  public static String fold(String name) {
    StringBuilder folded = new StringBuilder();
    String lower = Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    for (int i = 0; i < lower.length(); i++) {
      char c = lower.charAt(i);
      if (!Character.isWhitespace(c) && !Character.isSpaceChar(c) && "_-/.".indexOf(c) < 0) {
        folded.append(c);
      }
    }
    return folded.toString();
  }

  /** The name, or the first of {@code name_2}, {@code name_3}... that is not taken. */
  public static String unused(String name, Predicate<String> taken) {
    String candidate = name;
    for (int n = 2; taken.test(candidate); n++) {
      candidate = name + "_" + n;
    }
    return candidate;
  }
}
