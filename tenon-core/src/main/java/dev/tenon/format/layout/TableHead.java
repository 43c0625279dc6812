package dev.tenon.format.layout;

import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.GridSurvey;
import dev.tenon.format.grid.LineRole;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.SkippedLine;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The top of a table: its header, the lines that were passed over up to its first row, and what its
 * rows are like.
 */
public final class TableHead implements Serializable {
  private final List<Line> header;
  private final List<SkippedLine> skipped;
  private final BodyProfile profile;
  private final List<String> givenNames;
  private final long firstLine;
  private final long closingSum;
  private final int firstRow;
  private final int cells;
  private final boolean hasRowsOfItsWidth;
  private final String separator;

  /**
   * Holds what a search found.
   *
   * @param header its rows from the top down; none if there is no header
   * @param firstRow the index in the sample of the first row of data
   */
  TableHead(
      HeadSample sample,
      List<Line> header,
      List<SkippedLine> above,
      int firstRow,
      BodyProfile profile,
      List<String> givenNames,
      long closingSum) {
    this.closingSum = closingSum;
    this.header = List.copyOf(header);
    this.firstRow = firstRow;
    this.profile = profile;
    this.givenNames = givenNames;
    separator = sample.separator();
    skipped = new ArrayList<>(sample.skipped());
    skipped.addAll(above);
    skipped.sort(Comparator.comparingLong(SkippedLine::line));
    List<RowBuffer> rows = sample.rows().subList(firstRow, sample.rows().size());
    firstLine = !header.isEmpty() ? header.get(0).number() : rows.isEmpty() ? 1 : rows.get(0).line;
    int[] counts =
        (header.isEmpty() ? rows.stream() : header.stream().map(line -> line.row))
            .mapToInt(row -> row.count)
            .sorted()
            .toArray();
    // With no header to go by, a few rows with a stray separator must not widen the table.
    cells =
        Math.max(
            givenNames.size(),
            counts.length == 0
                ? 1
                : counts[header.isEmpty() ? (counts.length - 1) * 3 / 4 : counts.length - 1]);
    hasRowsOfItsWidth = rows.stream().filter(row -> row.count > cells).count() * 2 <= rows.size();
  }

  public boolean hasHeader() {
    return !header.isEmpty();
  }

  /** The line of the header's first row or, with no header, of the first row of data. */
  public long firstLine() {
    return firstLine;
  }

  /** The index in the sample of the first row of data, which may be past its end. */
  public int firstRow() {
    return firstRow;
  }

  public List<SkippedLine> skipped() {
    return skipped;
  }

  /** Whether the header is one row, and the rest of the file is all below it. */
  public boolean isPlain() {
    return header.size() == 1 && skipped.isEmpty() && firstLine == 1;
  }

  /** How many cells the header has, empty ones included; or with no header, most rows. */
  public int cells() {
    return cells;
  }

  /** False where most rows end in a spare separator. */
  public boolean hasRowsOfItsWidth() {
    return hasRowsOfItsWidth;
  }

  /** A test for the survey, which one thread uses: whether a row is unlike the body. */
  public RowScreen screen(CellRules rules) {
    return new RowScreen(this, rules);
  }

  /** The line that {@link ClosingSum} found. */
  long closingSum() {
    return closingSum;
  }

  BodyProfile profile() {
    return profile;
  }

  List<Line> header() {
    return header;
  }

  String separator() {
    return separator;
  }

  boolean hasTitleJustAbove() {
    return skipped.stream()
        .anyMatch(line -> line.role() == LineRole.TITLE && line.line() == firstLine - 1);
  }

  boolean hasComments() {
    return skipped.stream().anyMatch(line -> line.role() == LineRole.COMMENT);
  }

  /** Counts the lines that were passed over. */
  public void addTo(NoteCounts notes) {
    skipped.forEach(line -> notes.add(line.role().note(), 1));
  }

  /** The names by field; empty where there is none. */
  public List<String> names(GridSurvey survey) {
    List<String> names = new ArrayList<>(header.size() > 1 ? joinedNames(survey) : List.of());
    for (int field = 0; header.size() == 1 && field < header.get(0).row.count; field++) {
      names.add(header.get(0).text(field));
    }
    for (int field = 0; field < givenNames.size(); field++) {
      if (field < names.size()) {
        names.set(field, givenNames.get(field));
      } else {
        names.add(givenNames.get(field));
      }
    }
    return names;
  }

  /**
   * Joins the cells of a header of several rows. An upper cell also covers the empty ones to its
   * right, up to the next cell of its own row or of one above.
   *
   * <pre>
   * Region  2023          2024
   *         Units  Value  Units    gives Region, 2023 Units, 2023 Value, 2024 Units
   * </pre>
   */
  private List<String> joinedNames(GridSurvey survey) {
    List<String> names = new ArrayList<>();
    String[] covering = new String[header.size()];
    Arrays.fill(covering, "");
    for (int field = 0; field < Math.max(cells(), survey.width()); field++) {
      int column = field;
      boolean used =
          survey.column(field).filled() > 0
              || header.stream().anyMatch(line -> line.isFilled(column));
      List<String> parts = new ArrayList<>();
      boolean newAbove = false;
      for (int tier = 0; tier < header.size(); tier++) {
        String cell = header.get(tier).text(field);
        if (!cell.isEmpty() || newAbove || tier == header.size() - 1) {
          covering[tier] = cell;
        }
        newAbove |= !cell.isEmpty();
        // A cell that is merged down several rows stands in each of them.
        if (!covering[tier].isEmpty()
            && (parts.isEmpty() || !parts.get(parts.size() - 1).equals(covering[tier]))) {
          parts.add(covering[tier]);
        }
      }
      names.add(used ? String.join(" ", parts) : "");
    }
    return names;
  }

  /** Whether a line is one of the header's rows again. */
  boolean isRepeatedBy(Line line) {
    return header.stream()
        .anyMatch(
            names ->
                names.filled == line.filled
                    && sameCells(names, line) == line.filled
                    && (line.filled > 1 || profile.conflicts(line) > 0));
  }

  /** In how many fields a line has the header's own cell. */
  int namesIn(Line line) {
    return header.stream().mapToInt(names -> sameCells(names, line)).max().orElse(0);
  }

  private static int sameCells(Line names, Line line) {
    return line.count(
        field ->
            line.isFilled(field)
                && line.text(field).replace("\ufeff", "").equalsIgnoreCase(names.text(field)));
  }
}
