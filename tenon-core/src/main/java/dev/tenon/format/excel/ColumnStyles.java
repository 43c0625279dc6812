package dev.tenon.format.excel;

import dev.tenon.value.Column;
import dev.tenon.value.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.stream.Collectors;
import org.w3c.dom.Element;

/**
 * Gives each new column the styles of the old column of its name. One with a new name takes those
 * of its place, unless they have moved with their column.
 *
 * <pre>
 * old    shop   rate 0%   sales 0.00   cost 0.0
 * new    shop   units     rate 0%      price 0.0
 * </pre>
 */
final class ColumnStyles {
  private static final int NONE = -1;

  private final int left;

  /** For each new column, the column of the sheet whose styles it takes. */
  private final int[] sources;

  /** Takes the old names by column of the sheet, and the place of the first new column. */
  ColumnStyles(NavigableMap<Integer, String> oldNames, List<Column> columns, int left) {
    this.left = left;
    List<Integer> places = List.copyOf(oldNames.keySet());
    sources =
        Arrays.stream(
                new Names(List.copyOf(oldNames.values()))
                    .lineUp(columns.stream().map(Column::name).toList()))
            .map(partner -> partner < 0 ? NONE : places.get(partner))
            .toArray();
    Set<Integer> taken = Arrays.stream(sources).boxed().collect(Collectors.toSet());
    for (int field = 0; field < sources.length; field++) {
      if (sources[field] == NONE && !taken.contains(left + field)) {
        sources[field] = left + field;
      }
    }
  }

  /** The old header cell to look like, or else the nearest to its left. */
  int headerColumn(int field) {
    return sources[field] == NONE ? left + field : sources[field];
  }

  /** For each new column, the style of its cell in the old first row, or else of its column. */
  int[] ofRows(Element frame, Map<Integer, RowXml.Cell> firstRow) {
    int[] old = new int[Arrays.stream(sources).max().orElse(NONE) + 1];
    for (Element column : Dom.all(frame, "cols", "col")) {
      int end = Math.min(Dom.number(column, "max", 0), old.length);
      for (int place = Math.max(0, Dom.number(column, "min", 1) - 1); place < end; place++) {
        old[place] = Dom.number(column, "style", 0);
      }
    }
    firstRow.forEach(
        (place, cell) -> {
          if (place < old.length && cell.style() != 0) {
            old[place] = cell.style();
          }
        });
    return Arrays.stream(sources).map(source -> source == NONE ? 0 : old[source]).toArray();
  }
}
