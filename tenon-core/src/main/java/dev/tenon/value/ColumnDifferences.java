package dev.tenon.value;

import dev.tenon.problem.Fix;
import dev.tenon.problem.Fixes;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Says how the columns of tables that are to be stacked differ, and what would line them up. */
public final class ColumnDifferences {
  private static final int SHOWN = 5;

  /** Past so many unmatched columns, a table is another table, and no rename is looked for. */
  private static final int MOST_RENAMED = 100;

  private final List<String> tables;
  private final List<List<String>> columns;

  /** The tables that have each set of columns, the commonest set first. */
  private final List<List<Integer>> groups;

  /**
   * Compares the tables.
   *
   * @param tables their names, as messages give them
   * @param columns each table's in its own order, with those that line up spelled alike
   */
  public ColumnDifferences(List<String> tables, List<List<String>> columns) {
    this.tables = tables;
    this.columns = columns;
    Map<Set<String>, List<Integer>> bySet = new LinkedHashMap<>();
    for (int table = 0; table < tables.size(); table++) {
      bySet.computeIfAbsent(new HashSet<>(columns.get(table)), set -> new ArrayList<>()).add(table);
    }
    groups = bySet.values().stream().sorted(Comparator.comparingInt(each -> -each.size())).toList();
  }

  public boolean exist() {
    return groups.size() > 1;
  }

  /** The tables whose columns are not the commonest, or in a tie not those of the first. */
  public List<Integer> odd() {
    return groups.stream().skip(1).flatMap(List::stream).sorted().toList();
  }

  /** Names the odd ones out or, where no set of columns is the commonest, what each table lacks. */
  public String describe() {
    List<Integer> usual = groups.get(0);
    if (usual.size() == groups.get(1).size()) {
      Set<String> all = new LinkedHashSet<>();
      columns.forEach(all::addAll);
      List<Integer> lacking =
          IntStream.range(0, tables.size())
              .filter(table -> columns.get(table).size() < all.size())
              .boxed()
              .toList();
      return listed(lacking, all);
    }
    return listed(odd(), columns.get(usual.get(0))) + ", unlike the other " + usual.size();
  }

  private String listed(List<Integer> some, Collection<String> expected) {
    List<String> phrases = new ArrayList<>();
    for (int table : some.subList(0, Math.min(SHOWN, some.size()))) {
      List<String> lacks = without(expected, columns.get(table));
      List<String> extra = without(columns.get(table), expected);
      phrases.add(
          tables.get(table)
              + (lacks.isEmpty() ? "" : " lacks " + Wording.list(lacks))
              + (lacks.isEmpty() || extra.isEmpty() ? "" : " and")
              + (extra.isEmpty() ? "" : " has " + Wording.list(extra)));
    }
    return String.join("; ", phrases)
        + (some.size() > SHOWN ? "; and " + (some.size() - SHOWN) + " more" : "");
  }

  /**
   * Adds the ways on: a rename if one is plausible, leaving the odd tables out, and blanks last.
   *
   * @param leaveOut null where the step has no way to
   */
  public Problem withFixes(Problem problem, @Nullable Fix leaveOut) {
    List<Fix> fixes = new ArrayList<>();
    List<String> ways = new ArrayList<>();
    Map<String, String> renames = renames();
    if (renames.isEmpty()) {
      ways.add("line up other spellings with rename: {old: new}");
    } else {
      String label =
          renames.entrySet().stream()
              .map(each -> Wording.printable(each.getKey() + " is " + each.getValue()))
              .collect(Collectors.joining(", "));
      fixes.add(Fix.of(label, "rename", renames));
      ways.add("line them up with " + fixes.get(0));
    }
    if (leaveOut != null) {
      fixes.add(leaveOut);
      ways.add("read only the others with " + leaveOut);
    }
    fixes.add(Fixes.MISSING_BLANK);
    return problem
        .withHint(String.join(", ", ways) + ", or leave gaps with " + Fixes.MISSING_BLANK)
        .withFixes(fixes);
  }

  /**
   * Pairs a column that only an odd table has with one that it lacks: one with a like name or, if
   * the tables share half their columns, the only one or the one in the same place.
   */
  private Map<String, String> renames() {
    List<String> usual = columns.get(groups.get(0).get(0));
    Map<String, String> renames = new LinkedHashMap<>();
    for (List<Integer> group : groups.subList(1, groups.size())) {
      List<String> own = columns.get(group.get(0));
      List<String> extra = without(own, usual);
      List<String> lacks = new ArrayList<>(without(usual, own));
      if (extra.size() > MOST_RENAMED || lacks.size() > MOST_RENAMED) {
        continue;
      }
      boolean akin = usual.size() == 1 || 2 * lacks.size() <= usual.size();
      boolean onlyPair = extra.size() == 1 && lacks.size() == 1;
      Map<String, String> pairs = new LinkedHashMap<>();
      for (String name : extra) {
        Suggestions.nearest(name, lacks).ifPresent(near -> pairs.put(name, near));
        lacks.remove(pairs.get(name));
      }
      for (String name : akin ? without(extra, pairs.keySet()) : List.<String>of()) {
        Optional<String> partner =
            lacks.stream()
                .filter(other -> onlyPair || usual.indexOf(other) == own.indexOf(name))
                .findFirst();
        partner.ifPresent(other -> pairs.put(name, other));
      }
      pairs.forEach(renames::putIfAbsent);
    }
    // A rename applies to every table, so none may end with two columns of one name.
    for (List<Integer> group : groups) {
      List<String> own = columns.get(group.get(0));
      Set<String> taken = new HashSet<>(own);
      for (String name : own) {
        if (renames.containsKey(name) && !taken.add(renames.get(name))) {
          renames.remove(name);
        }
      }
    }
    return renames;
  }

  private static List<String> without(Collection<String> names, Collection<String> others) {
    Set<String> removed = new HashSet<>(others);
    return names.stream().filter(name -> !removed.contains(name)).toList();
  }
}
