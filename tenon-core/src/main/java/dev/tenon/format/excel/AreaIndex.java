package dev.tenon.format.excel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Finds the items whose areas hold a cell. Rows are the leaves of a binary tree, and an area is
 * filed under the few nodes that cover its rows, so a cell need only look at the nodes above its
 * own.
 */
final class AreaIndex<T> {
  /** An area of more columns is filed once for all of them. */
  private static final int NARROW = 4;

  private static final int WIDE = -1;

  private record Key(int sheet, int column, int node) {}

  private record Filed<T>(Area area, T item) {}

  private final Map<Key, List<Filed<T>>> filed = new HashMap<>();

  void add(int sheet, Area area, T item) {
    Filed<T> entry = new Filed<>(area, item);
    boolean wide = area.right() - area.left() >= NARROW;
    for (int column = wide ? WIDE : area.left(); column <= (wide ? WIDE : area.right()); column++) {
      for (int low = leaf(area.top()), high = leaf(area.bottom()) + 1;
          low < high;
          low /= 2, high /= 2) {
        if (low % 2 == 1) {
          file(new Key(sheet, column, low++), entry);
        }
        if (high % 2 == 1) {
          file(new Key(sheet, column, --high), entry);
        }
      }
    }
  }

  private void file(Key key, Filed<T> entry) {
    filed.computeIfAbsent(key, any -> new ArrayList<>(1)).add(entry);
  }

  private static int leaf(int line) {
    return Area.ROWS + line - 1;
  }

  /** Hands over the items that hold the cell. One that an earlier call gave may be left out. */
  void take(int sheet, int line, int column, Consumer<T> taker) {
    for (int node = leaf(line); node > 0; node /= 2) {
      for (int under : new int[] {column, WIDE}) {
        List<Filed<T>> entries = filed.get(new Key(sheet, under, node));
        if (entries != null) {
          Predicate<Filed<T>> holds =
              each -> each.area.left() <= column && column <= each.area.right();
          entries.stream().filter(holds).forEach(each -> taker.accept(each.item));
          entries.removeIf(holds);
        }
      }
    }
  }
}
