package dev.tenon.format.table;

import dev.tenon.format.grid.ReadLimits;
import dev.tenon.option.ReadOptions;
import dev.tenon.plan.CleanCsv;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.value.ColumnDifferences;
import dev.tenon.value.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a table's parts, lined up by name. */
public final class PartAlignment {
  private final List<TablePart> parts;
  private final List<String> names = new ArrayList<>();

  /** For each part, its field by column. */
  private final List<Map<Integer, Integer>> fields = new ArrayList<>();

  /** The columns in the table's order, as indexes of {@link #names}. */
  private final List<Integer> order = new ArrayList<>();

  private int source = -1;

  /**
   * @param sourceColumn the name of a last column that says where each row came from, if any
   */
  PartAlignment(List<TablePart> parts, ReadOptions options, @Nullable String sourceColumn) {
    this.parts = parts;
    Map<String, String> renames = options.values().rename();
    Set<String> unusedRenames = new LinkedHashSet<>(renames.keySet());
    for (TablePart part : parts) {
      add(part, renames.isEmpty() ? part.names() : renamed(part, renames, unusedRenames));
    }
    if (options.incremental() != null && parts.get(0).grid().mayLackColumns()) {
      // Only the messages of other runs may have the field.
      unusedRenames.clear();
    } else if (options.incremental() != null) {
      // This run's files may all have the new spelling.
      unusedRenames.removeIf(
          old -> !new Names(names).find(renames.getOrDefault(old, old)).isEmpty());
    }
    if (!unusedRenames.isEmpty()) {
      throw noColumn(options, unusedRenames.iterator().next(), "to rename", names);
    }
    if (sourceColumn != null) {
      source = new Names(names).lineUp(List.of(sourceColumn))[0];
      if (source < 0) {
        source = names.size();
        names.add(sourceColumn);
      }
    }
    for (int column = 0; column < names.size(); column++) {
      if (column != source) {
        order.add(column);
      }
    }
    if (!options.missingIsBlank()) {
      refuseDifferences(options);
    }
    if (source >= 0) {
      order.add(source);
    }
  }

  public int width() {
    return order.size();
  }

  String name(int column) {
    return names.get(order.get(column));
  }

  /** The column's field in the part's rows, or ABSENT, or LABEL. */
  public int field(int part, int column) {
    int index = order.get(column);
    return fields.get(part).getOrDefault(index, index == source ? CleanCsv.LABEL : CleanCsv.ABSENT);
  }

  boolean isSource(int column) {
    return order.get(column) == source;
  }

  private void add(TablePart part, List<String> own) {
    int[] partners = names.isEmpty() || own.equals(names) ? null : new Names(names).lineUp(own);
    Map<Integer, Integer> byColumn = new HashMap<>();
    for (int index = 0; index < own.size(); index++) {
      int column = partners == null ? index : partners[index];
      if (column < 0 || column == names.size()) {
        column = names.size();
        names.add(own.get(index));
      }
      byColumn.put(column, part.fields().get(index));
    }
    fields.add(byColumn);
    if (names.size() > ReadLimits.COLUMNS) {
      throw ReadLimits.tooManyColumns(part.grid().name());
    }
  }

  private static List<String> renamed(
      TablePart part, Map<String, String> renames, Set<String> unused) {
    Names own = new Names(part.names());
    List<String> renamed = new ArrayList<>(part.names());
    for (Map.Entry<String, String> rename : renames.entrySet()) {
      int index = only(own, rename.getKey(), part.grid().name());
      if (index >= 0) {
        renamed.set(index, rename.getValue());
        unused.remove(rename.getKey());
      }
    }
    Set<String> seen = new HashSet<>();
    for (String name : renamed) {
      if (!seen.add(name)) {
        String table = part.grid().name();
        throw Problem.of(
                "rename: would give " + table + " two columns called " + Wording.quoted(name))
            .exception("rename the other one too");
      }
    }
    return renamed;
  }

  /** The index of the one column that a name means, or -1. */
  static int only(Names names, String name, String table) {
    List<Integer> found = names.find(name);
    if (found.size() > 1) {
      String alike = Wording.list(found.stream().map(names.all()::get).toList());
      throw Problem.of(
              Wording.quoted(name) + " could be any of these columns of " + table + ": " + alike)
          .exception("spell it exactly");
    }
    return found.isEmpty() ? -1 : found.get(0);
  }

  static TenonException noColumn(
      ReadOptions options, String name, String purpose, List<String> known) {
    String table = Wording.printable(options.location());
    return Problem.of(table + " has no column " + Wording.quoted(name) + " " + purpose)
        .exception(Suggestions.hint(name, known, "columns"));
  }

  private void refuseDifferences(ReadOptions options) {
    List<List<String>> columns = new ArrayList<>();
    for (Map<Integer, Integer> own : fields) {
      columns.add(
          own.entrySet().stream()
              .filter(column -> column.getKey() != source)
              .sorted(Map.Entry.comparingByValue())
              .map(column -> names.get(column.getKey()))
              .toList());
    }
    ColumnDifferences differences =
        new ColumnDifferences(parts.stream().map(part -> part.grid().name()).toList(), columns);
    if (differences.exist()) {
      String table = Wording.printable(options.location());
      Problem problem =
          Problem.of("the columns of " + table + " differ: " + differences.describe());
      throw differences.withFixes(problem, leavingOut(differences.odd(), options)).exception();
    }
  }

  /** Null unless the odd parts are just the sheets of some names. */
  private @Nullable Fix leavingOut(List<Integer> odd, ReadOptions options) {
    Set<String> sheets = new LinkedHashSet<>();
    odd.forEach(part -> sheets.add(parts.get(part).grid().sheetName()));
    if (!sheets.stream().allMatch(options.content()::isOneOfSeveral)
        || parts.stream().filter(part -> sheets.contains(part.grid().sheetName())).count()
            > odd.size()) {
      return null;
    }
    List<String> items = new ArrayList<>(options.content().sheet());
    sheets.forEach(sheet -> items.add("!" + sheet));
    return Fix.of("Leave out " + Wording.list(sheets), "sheet", items);
  }
}
