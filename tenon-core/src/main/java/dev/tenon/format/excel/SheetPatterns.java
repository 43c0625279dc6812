package dev.tenon.format.excel;

import dev.tenon.problem.Problem;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The sheets that the option {@code sheet:} means, as indexes.
 *
 * @param sheets in the order of the option's items, and for a pattern in the workbook's
 * @param named those that an item names outright, and that are read whatever they hold
 */
record SheetPatterns(List<Integer> sheets, Set<Integer> named) {

  /**
   * Matches the option's items against a workbook's sheets.
   *
   * @param oneOfMany whether the workbook is one of a pattern's, which need not all have a sheet
   *     that is left out
   */
  static SheetPatterns match(
      List<String> items, List<String> names, String file, boolean oneOfMany) {
    Set<Integer> taken = new LinkedHashSet<>();
    Set<Integer> named = new LinkedHashSet<>();
    List<Integer> leftOut = new ArrayList<>();
    for (String item : items) {
      int exact = indexOf(item, names);
      if (exact >= 0) {
        taken.add(exact);
        named.add(exact);
      } else if (item.startsWith("!")) {
        String name = item.substring(1);
        List<Integer> found = matching(name, names);
        if (found.isEmpty()
            && !name.contains("*")
            && (!oneOfMany || Suggestions.nearest(name, names).isPresent())) {
          throw noSheet(name, names, file);
        }
        leftOut.addAll(found);
      } else if (matching(item, names).isEmpty()) {
        throw noSheet(item, names, file);
      } else {
        taken.addAll(matching(item, names));
      }
    }
    if (taken.isEmpty()) {
      taken.addAll(matching("*", names));
    }
    leftOut.forEach(taken::remove);
    if (taken.isEmpty() && !names.isEmpty()) {
      throw Problem.of("sheet: leaves no sheet of " + file + " to read")
          .exception("its sheets are " + Wording.list(names));
    }
    return new SheetPatterns(List.copyOf(taken), named);
  }

  private static int indexOf(String name, List<String> names) {
    int exact = names.indexOf(name);
    return exact >= 0
        ? exact
        : names.stream().map(SheetPatterns::fold).toList().indexOf(fold(name));
  }

  private static List<Integer> matching(String pattern, List<String> names) {
    int exact = indexOf(pattern, names);
    return exact >= 0
        ? List.of(exact)
        : IntStream.range(0, names.size())
            .filter(sheet -> matches(fold(pattern), fold(names.get(sheet))))
            .boxed()
            .toList();
  }

  /** In a pattern, {@code *} is any text and {@code ?} any one character. */
  private static boolean matches(String pattern, String name) {
    int at = 0;
    int star = -1;
    int resume = 0;
    for (int in = 0; in < name.length(); ) {
      char wanted = at < pattern.length() ? pattern.charAt(at) : 0;
      if (wanted == '*') {
        star = at++;
        resume = in;
      } else if (at < pattern.length() && (wanted == '?' || wanted == name.charAt(in))) {
        at++;
        in++;
      } else if (star >= 0) {
        at = star + 1;
        in = ++resume;
      } else {
        return false;
      }
    }
    return pattern.chars().skip(at).allMatch(rest -> rest == '*');
  }

  private static String fold(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }

  private static TenonException noSheet(String name, List<String> names, String file) {
    return Problem.of(file + " has no sheet " + Wording.quoted(name))
        .exception(Suggestions.hint(name, names, "sheets"));
  }
}
