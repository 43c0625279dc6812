package dev.tenon.format.layout;

import dev.tenon.format.cell.CellFlags;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What the rows of a table have in common, judged by the first of them. */
final class BodyProfile implements Serializable {
  private static final int ENOUGH_ROWS = 12;
  private static final ColumnStatistics UNUSED = new ColumnStatistics();

  /** How many cells a row usually fills. */
  final int width;

  private final List<ColumnStatistics> columns = new ArrayList<>();
  private final int rows;

  /** What one column holds. */
  private static final class ColumnStatistics implements Serializable {
    int filled;
    int texts;
    int numbers;
    int dates;
    int years;
    int withLetters;
    int withDigits;
    int wholeNumbers;
    int longest;

    /** The words that stand in it among numbers or dates, such as {@code pending}. */
    final Set<String> strayWords = new HashSet<>();

    CellKind kind() {
      if (numbers + dates > 0 && numbers + dates >= 2 * texts) {
        return dates >= numbers ? CellKind.DATE : CellKind.NUMBER;
      }
      return filled == 0 ? CellKind.BLANK : CellKind.TEXT;
    }
  }

  /** From the lines below the likely header, less those that are plainly no rows. */
  BodyProfile(List<Line> lines, int width) {
    this.width = width;
    // What lies below an empty row may be another table.
    int end = Math.min(lines.size(), ENOUGH_ROWS);
    while (end < lines.size() && !lines.get(end).afterGap()) {
      end++;
    }
    List<Line> body =
        only(
            lines.subList(0, end),
            line -> line.filled >= Math.min(2, width) && !line.row.isRule(),
            0);
    // Notes lack the rows' separators.
    body = only(body, line -> line.row.count * 2 > width, body.size() / 3);
    body = only(body, line -> line.count(field -> line.kind(field).isValue()) > 0, body.size() / 3);
    List<Line> valued = only(body, line -> TotalsLabel.fieldIn(line.row) < 0, 0);
    rows = valued.size();
    valued.forEach(this::add);
    for (Line line : valued.subList(Math.min(rows, 1), rows)) {
      for (int field = line.first + 1; field <= line.last; field++) {
        if (line.kind(field) == CellKind.TEXT && isTyped(field) && matches(line) > 1) {
          columns.get(field).strayWords.add(line.text(field));
        }
      }
    }
  }

  /** The lines that pass a test if more than so many do, and else all. */
  private static List<Line> only(List<Line> lines, Predicate<Line> test, int tooFew) {
    List<Line> passing = new ArrayList<>(lines);
    passing.removeIf(test.negate());
    return passing.size() > tooFew ? passing : lines;
  }

  private void add(Line line) {
    while (columns.size() <= line.last) {
      columns.add(new ColumnStatistics());
    }
    for (int field = line.first; field <= line.last; field++) {
      CellKind kind = line.kind(field);
      if (kind != CellKind.BLANK) {
        ColumnStatistics column = columns.get(field);
        int marks = line.row.marks[field];
        column.filled++;
        column.texts += kind == CellKind.TEXT ? 1 : 0;
        column.numbers += kind == CellKind.NUMBER ? 1 : 0;
        column.dates += kind == CellKind.DATE ? 1 : 0;
        column.years += line.isYear(field) ? 1 : 0;
        column.withLetters += kind.isValue() && (marks & RowScreen.LETTERS) != 0 ? 1 : 0;
        column.withDigits += (marks & CellFlags.DIGIT) != 0 ? 1 : 0;
        column.wholeNumbers += (marks & CellFlags.CHARACTERS) == CellFlags.DIGIT ? 1 : 0;
        column.longest = Math.max(column.longest, line.row.ends[field] - line.row.starts[field]);
      }
    }
  }

  /**
   * The number of filled cells that marks a table's rows out from the lines around them. Width
   * counts for more than height, as a long preamble is narrow.
   */
  static int usualWidth(List<Line> lines) {
    int[] fills =
        lines.stream()
            .filter(line -> line.filled >= 2 && !line.isSetting())
            .mapToInt(line -> line.filled)
            .sorted()
            .toArray();
    int best = fills.length == 0 ? 1 : fills[0];
    double bestScore = 0;
    for (int index = 0; index < fills.length - 1; index++) {
      double score = (fills.length - index - 1) * Math.pow(fills[index], 3);
      if (score > bestScore) {
        bestScore = score;
        best = fills[index];
      }
    }
    // A header with no rows below it stands alone.
    Line last = lines.get(lines.size() - 1);
    boolean names = !last.hasAmounts() && last.count(field -> last.text(field).length() > 60) == 0;
    boolean belowSettings =
        last.afterGap() && lines.size() < 30 && lines.stream().anyMatch(Line::isSetting);
    return names && belowSettings && last.filled > 2 * best ? last.filled : best;
  }

  private ColumnStatistics column(int field) {
    return field < columns.size() ? columns.get(field) : UNUSED;
  }

  /** One past the last field that a row fills. */
  int fields() {
    return columns.size();
  }

  CellKind kind(int field) {
    return column(field).kind();
  }

  /** Whether a column holds numbers or dates. */
  boolean isTyped(int field) {
    return kind(field).isValue();
  }

  int typedColumns() {
    return (int) IntStream.range(0, fields()).filter(this::isTyped).count();
  }

  /** Whether every row fills a column. */
  boolean isAlwaysFilled(int field) {
    return rows > 0 && column(field).filled == rows;
  }

  /**
   * The first column of dates, or else of long numbers such as {@code 20240314}, that every row or
   * all but one of several fills; or -1.
   */
  int keyField() {
    int[] full =
        IntStream.range(0, fields())
            .filter(
                field ->
                    isTyped(field)
                        && isDateOrId(field)
                        && column(field).filled >= Math.max(3, rows - 1))
            .toArray();
    return IntStream.concat(
            IntStream.of(full).filter(field -> kind(field) == CellKind.DATE),
            IntStream.of(full).filter(field -> longestCell(field) >= 8))
        .findFirst()
        .orElse(-1);
  }

  /** Whether a column holds only words: no cell of it has a digit. */
  boolean isWords(int field) {
    return column(field).texts > 0 && column(field).withDigits == 0;
  }

  /** Whether a column's own values have letters in them, as {@code 5 Jan 2024} has. */
  boolean hasLetteredValues(int field) {
    return column(field).withLetters > 0;
  }

  /** Whether a column holds numbers that are not whole. */
  boolean hasFractions(int field) {
    return column(field).numbers > 0 && column(field).wholeNumbers * 2 < column(field).numbers;
  }

  boolean isYears(int field) {
    return column(field).years * 2 > column(field).numbers;
  }

  /** Whether a column holds dates or ids, which say what a row is about and are never added up. */
  boolean isDateOrId(int field) {
    ColumnStatistics column = column(field);
    return switch (column.kind()) {
      case DATE -> true;
      case NUMBER ->
          isYears(field)
              || (column.wholeNumbers == column.filled
                  && (field == 0 || column.longest >= 6)
                  && field < fields() - 1);
      case TEXT -> column.withDigits == column.filled && column.longest <= 40;
      default -> false;
    };
  }

  /** In bytes. */
  int longestCell(int field) {
    return column(field).longest;
  }

  /** Whether a cell is not of its column's type. */
  boolean conflicts(Line line, int field) {
    CellKind kind = line.kind(field);
    if (!isTyped(field)
        || kind == kind(field)
        || (kind == CellKind.DATE ? isYears(field) : line.isYear(field))) {
      return false;
    }
    return kind.isValue()
        ? Math.min(column(field).numbers, column(field).dates)
            <= Math.max(rows > 3 ? 1 : 0, rows / 10)
        : kind == CellKind.TEXT && !column(field).strayWords.contains(line.text(field));
  }

  int conflicts(Line line) {
    return line.count(field -> conflicts(line, field));
  }

  /** How many cells hold the number or date that their column does. */
  int matches(Line line) {
    return line.count(
        field -> isTyped(field) && line.kind(field).isValue() && !conflicts(line, field));
  }

  /** Whether a line is like the body in its types. */
  boolean fits(Line line) {
    return matches(line) >= Math.max(1, conflicts(line));
  }

  /** Whether a line fills more than half as many cells as a row. */
  boolean isWide(Line line) {
    return line.filled * 2 > width;
  }

  /**
   * Whether a line has a cell above each column that most rows fill, but for a first one of labels.
   */
  boolean isCoveredBy(Line line) {
    int missing = 0;
    for (int field = 0; field < fields(); field++) {
      if (column(field).filled * 2 > rows
          && !line.isFilled(field)
          && (field > line.first || ++missing > 1)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether a line's only numbers and dates are periods, above columns that hold something else.
   */
  boolean namesPeriods(Line line) {
    int values = line.count(field -> line.kind(field).isValue());
    return values > 0
        && values
            == line.count(
                field ->
                    (line.isYear(field) || line.kind(field) == CellKind.DATE)
                        && !isYears(field)
                        && column(field).dates == 0);
  }
}
