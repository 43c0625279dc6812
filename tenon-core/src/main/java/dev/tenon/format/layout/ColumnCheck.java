package dev.tenon.format.layout;

import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.option.LayoutOptions;
import dev.tenon.problem.Wording;
import java.util.ArrayList;
import java.util.List;

/**
 * Stops a read whose columns are two tables side by side, or are more than {@code names:} lists.
 */
final class ColumnCheck {
  private ColumnCheck() {}

  static void check(TableHead head, GridScan scan, LayoutStops stops, ScanJob job) {
    List<Integer> used = new ArrayList<>();
    for (int field = 0; field < Math.max(scan.header().size(), scan.survey().width()); field++) {
      if (!nameOf(scan, field).isEmpty() || scan.survey().column(field).filled() > 0) {
        used.add(field);
      }
    }
    LayoutOptions options = stops.options();
    int columns =
        used.isEmpty()
            ? 0
            : used.get(used.size() - 1)
                + (options.captions() == LayoutOptions.Captions.COLUMN ? 0 : 1);
    if (!options.names().isEmpty() && options.names().size() < columns) {
      throw FileProblems.at(
          stops.file().name(),
          "names: lists "
              + options.names().size()
              + ", but the table has "
              + Wording.count(columns, "column"),
          "give each column a name, or leave the others out with range:");
    }
    for (int split = 1; split < used.size() && !stops.range().crops(); split++) {
      List<Integer> left = used.subList(0, split);
      List<Integer> right = used.subList(split, used.size());
      if (right.get(0) > used.get(split - 1) + 1 && areApart(left, right, scan, head.hasHeader())) {
        String gap = CellRange.letters(right.get(0) - 1);
        throw stops.at(
            head.firstLine(),
            right.get(0),
            "the cells to the right of the empty column "
                + gap
                + " may be a second table, or notes",
            List.of(
                stops.within(
                    head, "The table is to its left", left.get(0), left.get(split - 1) + 1, ""),
                stops.within(head, "The table is to its right", right.get(0), columns, ""),
                stops.within(head, "It is all one table", 0, columns, "")),
            job);
      }
    }
  }

  /**
   * One table's columns have names, none of which come again in the same order, and about as many
   * rows.
   */
  private static boolean areApart(
      List<Integer> left, List<Integer> right, GridScan scan, boolean hasHeader) {
    long leftRows = rows(left, scan);
    long rightRows = rows(right, scan);
    boolean uneven =
        Math.min(leftRows, rightRows) * 5 < Math.max(leftRows, rightRows) * 4
            && Math.min(leftRows, rightRows) > 0;
    if (!hasHeader) {
      // An instrument may list its settings to the left of its first readings.
      return uneven && leftRows < rightRows && left.size() > 1;
    }
    List<String> leftNames = left.stream().map(field -> nameOf(scan, field)).toList();
    List<String> rightNames = right.stream().map(field -> nameOf(scan, field)).toList();
    if (rightNames.stream().allMatch(String::isEmpty)) {
      return leftRows > 3 && (rightRows * 2 <= leftRows || right.size() > 1);
    }
    return left.size() > 1
        && right.size() > 1
        && !leftNames.contains("")
        && (uneven || rightNames.get(0).equals(leftNames.get(0)));
  }

  private static long rows(List<Integer> fields, GridScan scan) {
    return fields.stream().mapToLong(field -> scan.survey().column(field).filled()).max().orElse(0);
  }

  private static String nameOf(GridScan scan, int field) {
    return field < scan.header().size() ? scan.header().get(field) : "";
  }
}
