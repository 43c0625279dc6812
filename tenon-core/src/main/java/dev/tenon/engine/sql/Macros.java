package dev.tenon.engine.sql;

import dev.tenon.problem.Resources;
import dev.tenon.value.spelling.Suffixes;
import dev.tenon.value.spelling.Units;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The definitions in {@code macros.sql}, each of which calls only those above it. */
public final class Macros {
  static final String PREFIX = "tenon_";
  private static final String CREATE = "CREATE MACRO ";

  private final Set<String> defined = new HashSet<>();

  /** The statements, with their comments, for those of these and their helpers not yet given. */
  public List<String> define(Set<String> called) {
    if (defined.containsAll(called)) {
      return List.of();
    }
    List<String> definitions =
        new ArrayList<>(List.of(Resources.text(Macros.class, "macros.sql").split("\n\n", -1)));
    Collections.reverse(definitions);
    Deque<String> needed = new ArrayDeque<>();
    for (String definition : definitions) {
      int start = definition.indexOf(CREATE) + CREATE.length();
      String name =
          start < CREATE.length()
              ? ""
              : definition.substring(start, definition.indexOf('(', start));
      boolean wanted =
          called.contains(name) || needed.stream().anyMatch(user -> user.contains(name + "("));
      if (!name.isEmpty() && wanted && defined.add(name)) {
        needed.addFirst(withUnits(definition.strip()));
      }
    }
    return List.copyOf(needed);
  }

  /** Fills in the lists that {@link Units} and {@link Suffixes} own. */
  private static String withUnits(String definition) {
    return definition
        .replace("@CURRENCY_CODES@", anyOf(Units.CURRENCY_CODES.stream()))
        .replace("@TOUCHING_UNITS@", anyOf(Units.TOUCHING.stream()))
        .replace("@SUFFIXES@", Suffixes.WORDS);
  }

  private static String anyOf(Stream<String> words) {
    return String.join("|", words.sorted().toList()).replace(".", "\\.");
  }
}
