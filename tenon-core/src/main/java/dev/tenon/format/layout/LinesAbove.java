package dev.tenon.format.layout;

import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.LineRole;
import java.util.List;

/** Gives roles to the lines above a header, and finds any that must not be passed over. */
final class LinesAbove {
  private LinesAbove() {}

  static LineRole roleOf(RowBuffer row) {
    if (row.text(0).startsWith("#") || row.text(0).startsWith("//")) {
      return LineRole.COMMENT;
    }
    return row.filledCells() == 1 ? LineRole.TITLE : LineRole.PREAMBLE;
  }

  /** The first run of the lines that is a table of its own, or rows like the body's; else none. */
  static List<Line> tableAmong(List<Line> lines, BodyProfile body) {
    int start = 0;
    for (int end = 1; end <= lines.size(); end++) {
      if (end == lines.size()
          || lines.get(end).afterGap()
          || lines.get(end).filled == 1
          || lines.get(end - 1).filled == 1) {
        List<Line> block = lines.subList(start, end);
        long rows =
            block.stream()
                .filter(
                    line ->
                        !line.isSetting()
                            && line.filled >= body.width
                            && body.conflicts(line) == 0
                            && body.fits(line))
                .count();
        if (isTable(block) || (body.width > 2 ? rows > 0 : rows > 1 && rows == block.size())) {
          return block;
        }
        start = end;
      }
    }
    return List.of();
  }

  /**
   * Whether lines are names with two or more rows that agree below them. The settings of a preamble
   * do not agree: one is a date, the next a name, the next an account's number.
   */
  static boolean isTable(List<Line> block) {
    if (block.size() < 3) {
      return false;
    }
    Line names = block.get(0);
    List<Line> rows = block.subList(1, block.size());
    if (names.filled < 2
        || names.hasAmounts()
        || rows.stream().filter(Line::isSetting).count() * 2 > rows.size()
        || names.isSetting()
        || rows.stream().anyMatch(row -> row.filled * 2 <= names.filled)) {
      return false;
    }
    boolean typed = names.count(field -> names.isFilled(field) && holdsOneType(rows, field)) > 0;
    boolean even =
        rows.stream().allMatch(row -> row.filled == names.filled && row.last == names.last);
    boolean words =
        rows.stream()
            .allMatch(
                row -> row.count(field -> (row.row.marks[field] & CellFlags.DIGIT) != 0) == 0);
    return typed || (even && (names.filled > 2 || (words && rows.size() > 2)));
  }

  /** Whether a column holds two or more numbers, or dates, and no other kind of value. */
  private static boolean holdsOneType(List<Line> rows, int field) {
    List<CellKind> kinds =
        rows.stream()
            .map(row -> row.kind(field))
            .filter(kind -> kind != CellKind.BLANK && kind != CellKind.PLACEHOLDER)
            .toList();
    return kinds.size() >= 2 && kinds.get(0).isValue() && kinds.stream().distinct().count() == 1;
  }
}
