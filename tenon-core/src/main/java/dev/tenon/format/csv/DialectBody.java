package dev.tenon.format.csv;

import dev.tenon.format.cell.RowBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The longest run of lines, the header among them, that a dialect cuts into the same number of
 * cells.
 *
 * @param first the index in the sample of its first row
 * @param width the number of cells that most of its rows have
 */
record DialectBody(RecordSample sample, int score, int first, int end, int width) {
  private static final int FULL_ROW = 10;
  private static final int UNEVEN_ROW = 8;
  private static final int UNSPLIT_ROW = -9;

  /** The run of rows with the highest score, to which comments add nothing. */
  static DialectBody of(RecordSample sample) {
    return of(sample, Long.MAX_VALUE);
  }

  private static DialectBody of(RecordSample sample, long lastLine) {
    List<RowBuffer> rows = sample.rows.stream().filter(row -> row.line <= lastLine).toList();
    Map<Integer, Integer> counts = new HashMap<>();
    int width = 0;
    for (RowBuffer row : rows) {
      int cells = cells(sample, row);
      if (cells > 1
          && !isComment(row)
          && counts.merge(cells, 1, Integer::sum) > counts.getOrDefault(width, 0)) {
        width = cells;
      }
    }
    DialectBody best = new DialectBody(sample, 0, 0, 0, width);
    for (int index = 0, first = 0, score = 0; index < rows.size(); index++) {
      RowBuffer row = rows.get(index);
      int cells = cells(sample, row);
      first = score <= 0 ? index : first;
      score = Math.max(0, score) + scoreOf(row, cells, width);
      best = score > best.score ? new DialectBody(sample, score, first, index + 1, width) : best;
    }
    return best;
  }

  private static int scoreOf(RowBuffer row, int cells, int width) {
    // "#1001,Ann" is a row if it is as wide as the others.
    if (isComment(row) && (cells != width || row.text(0).startsWith("# "))) {
      return 0;
    }
    return cells == width ? FULL_ROW : cells == 1 ? UNSPLIT_ROW : UNEVEN_ROW;
  }

  private static int cells(RecordSample sample, RowBuffer row) {
    return sample.dialect.separator() == ' ' ? row.filledCells() : row.count;
  }

  /** A ruled line counts as one. */
  static boolean isComment(RowBuffer row) {
    return (row.starts[0] < row.ends[0] && row.bytes[row.starts[0]] == '#')
        || (row.count == 1 && row.isRule());
  }

  List<RowBuffer> rows() {
    return sample.rows.subList(first, end);
  }

  private RowBuffer firstRow() {
    return sample.rows.get(first);
  }

  RowBuffer lastRow() {
    return sample.rows.get(end - 1);
  }

  boolean isEven() {
    return score == FULL_ROW * (end - first);
  }

  /** By the rows that agree; then by how many cells of a row they tell apart. */
  int compareWith(DialectBody rival) {
    // A sample of narrow rows is longer, which must not count in its favour.
    long lastLine = Math.min(sample.lastLine(), rival.sample.lastLine());
    DialectBody one = of(sample, lastLine);
    DialectBody other = of(rival.sample, lastLine);
    if (one.score != other.score) {
      return Integer.compare(one.score, other.score);
    }
    int byValues = one.width == other.width ? 0 : Integer.compare(one.values(), other.values());
    return byValues != 0 ? byValues : Integer.compare(one.width, other.width);
  }

  /**
   * Below a line that is not split, it may as well be one column in which some cells hold this
   * sign.
   */
  boolean isTable() {
    List<RowBuffer> all = sample.rows;
    if (score == 0) {
      return false;
    }
    RowBuffer top = all.stream().filter(row -> !isComment(row)).findFirst().orElse(all.get(0));
    if (top.count > 1) {
      return true;
    }
    List<RowBuffer> rest = all.subList(first, all.size());
    boolean mostlySplit =
        rest.stream().filter(row -> row.count > 1).count() * 10 >= rest.size() * 7L;
    if (rows().size() == 1 && width == 2) {
      // "Tags", "red", "blue;green"
      return false;
    } else if (startsWithProse()) {
      // "Name" just above "Lee, Ann" is no title.
      return firstRow().afterGap && mostlySplit;
    }
    // "Sales", "Day,Amount", "1,5" and then many notes
    boolean shortTable = rows().size() > 1 && (width > 2 || values() > 0);
    return mostlySplit || shortTable;
  }

  /** Whether its first row is more likely one cell, such as {@code Lee, Ann} or {@code 12,5}. */
  private boolean startsWithProse() {
    RowBuffer row = firstRow();
    if (sample.dialect.spaced() || sample.isSpaced(first, first + 1)) {
      return row.count == 2
          || (first == 1 && !row.afterGap && !sample.rows.get(0).text(0).contains(" "));
    }
    return isOneValue(row);
  }

  /**
   * Whether this body, which is cut at spaces, is a table of lined-up columns.
   *
   * @param cut the same lines as another dialect cuts them, which gives a table of {@code ownRows}
   * @param text the start of the file
   */
  boolean isLinedUp(RecordSample cut, int ownRows, String text) {
    long even = rows().stream().filter(row -> row.filledCells() == width).count();
    if (even < 3 || even <= ownRows || even * 5 < rows().size() * 4L) {
      return false;
    }
    RowBuffer top = rows().get(0);
    RowBuffer last = lastRow();
    boolean mostlyValues = values() * 3L >= even * width * 2;
    // "1  20" or "1 2.5", but not a phone number
    boolean figures = text.matches("(?s).*\\d(  +-?| -?\\d+\\.)\\d.*");
    // "year low high" or "1 6" at the very top, but not "Home phone number"
    boolean fromTop =
        first == 0
            && isEven()
            && (sample.isValue(top, 0) || (width > 2 && !last.text(0).matches("[0+(].+")));
    boolean padded =
        isEven()
            && cut.rows.stream()
                    .filter(row -> row.count == 1 && row.trimmedText(0).contains("  "))
                    .count()
                >= even;
    boolean unsplit = cut.rows.stream().noneMatch(row -> row.line == last.line && row.count > 1);
    return unsplit && (padded || (mostlyValues && (figures || fromTop))) && !isOneValue(last);
  }

  private boolean isOneValue(RowBuffer row) {
    RowBuffer joined = new RowBuffer();
    joined.put(0, row.joined(String.valueOf(sample.dialect.separator())), 0);
    return sample.isValue(joined, 0);
  }

  /** How many of its cells are numbers or dates. */
  int values() {
    return rows().stream()
        .mapToInt(
            row ->
                (int)
                    IntStream.range(0, row.count)
                        .filter(field -> sample.isValue(row, field))
                        .count())
        .sum();
  }
}
