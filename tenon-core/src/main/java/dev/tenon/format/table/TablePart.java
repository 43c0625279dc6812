package dev.tenon.format.table;

import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.NoteCounts.Note;
import dev.tenon.value.Names;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One file's or one sheet's share of a table.
 *
 * @param label what the source column says of its rows
 * @param names its columns, each with a name of its own
 * @param fields for each column, its field in a row
 */
public record TablePart(
    Grid grid, GridScan scan, String label, List<String> names, List<Integer> fields)
    implements Serializable {

  /** Names the columns: one with values and no header by its position, a repeat with a number. */
  public static TablePart of(Grid grid, GridScan scan, String label) {
    List<String> header = scan.header();
    Set<String> taken = new HashSet<>(header);
    Map<String, Integer> repeats = new HashMap<>();
    List<String> names = new ArrayList<>();
    List<Integer> fields = new ArrayList<>();
    for (int field = 0; field < Math.max(header.size(), scan.survey().width()); field++) {
      String name = field < header.size() ? header.get(field) : "";
      int uses = repeats.getOrDefault(name, 0) + 1;
      if (name.isEmpty() && scan.survey().column(field).filled() == 0) {
        scan.notes().add(Note.EMPTY_COLUMNS, 1);
        continue;
      } else if (name.isEmpty()) {
        name = Names.unused("column_" + (field + 1), taken::contains);
        scan.notes().add(Note.UNNAMED_COLUMNS, 1);
      } else if (uses == 1) {
        repeats.put(name, 1);
      } else {
        while (taken.contains(name + "_" + uses)) {
          uses++;
        }
        repeats.put(name, uses);
        name = name + "_" + uses;
        scan.notes().add(Note.REPEATED_NAMES, 1);
      }
      taken.add(name);
      names.add(name);
      fields.add(field);
    }
    return new TablePart(grid, scan, label, names, fields);
  }

  public long rows() {
    return scan.survey().rows();
  }
}
