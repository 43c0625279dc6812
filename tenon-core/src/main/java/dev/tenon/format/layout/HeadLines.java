package dev.tenon.format.layout;

import dev.tenon.format.cell.CellClassifier;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.LineRole;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.grid.SkippedLine;
import dev.tenon.option.LayoutOptions;
import dev.tenon.problem.Fix;
import dev.tenon.problem.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The first lines of a file, among which a header is looked for. They are known by their index in
 * {@link #lines}.
 */
final class HeadLines {
  /** The comments at the top too. */
  final List<Line> all = new ArrayList<>();

  /** The lines that may be the header or rows. */
  final List<Line> lines;

  final LayoutOptions options;
  final LayoutStops stops;
  private final HeadSample sample;
  private final ScanJob job;

  HeadLines(HeadSample sample, CellRules rules, LayoutStops stops, ScanJob job) {
    this.sample = sample;
    this.stops = stops;
    this.job = job;
    options = stops.options();
    CellClassifier classifier = new CellClassifier(rules);
    List<RowBuffer> rows = sample.rows();
    for (int index = 0; index < rows.size(); index++) {
      boolean marked = sample.separator().equals(" ") && hasLoneMark(rows, index);
      all.add(
          new Line(marked ? withMarkInFirstName(rows.get(index)) : rows.get(index), classifier));
    }
    lines = isHeaderGiven() ? all : withoutComments();
  }

  /**
   * Whether spaces cut a comment's mark off as a cell, as in {@code # year low} above {@code 2024
   * 3}.
   */
  private static boolean hasLoneMark(List<RowBuffer> rows, int index) {
    RowBuffer row = rows.get(index);
    if (!row.text(0).equals("#") || row.filledCells() < 2 || index + 1 == rows.size()) {
      return false;
    }
    RowBuffer next = rows.get(index + 1);
    boolean amongComments =
        next.text(0).startsWith("#") || (index > 0 && rows.get(index - 1).text(0).startsWith("#"));
    // "# low" above "1 3" names a column #.
    return amongComments || row.filledCells() != next.filledCells();
  }

  /** Puts each name back above its own column. */
  private static RowBuffer withMarkInFirstName(RowBuffer row) {
    RowBuffer names = row.copy();
    names.clear(row.line);
    for (int field = 1; field < row.count; field++) {
      names.put(field - 1, (field == 1 ? "# " : "") + row.text(field), 0);
    }
    names.afterGap = row.afterGap;
    return names;
  }

  /** Whether the read's options say where the header is. */
  boolean isHeaderGiven() {
    return !options.hasNoHeader()
        && (!options.headerRow().isEmpty() || stops.range().startsAtHeader());
  }

  int indexOf(int from, Predicate<Line> test) {
    for (int index = from; index < lines.size(); index++) {
      if (test.test(lines.get(index))) {
        return index;
      }
    }
    return -1;
  }

  TenonException doubt(int index, String message, List<Fix> fixes) {
    return stops.at(lines.get(index).number(), lines.get(index).first, message, fixes, job);
  }

  /** The index of the first line from this one on that {@code first_row} leaves. */
  int firstDataRow(int from) {
    Integer given = options.firstRow();
    int index = from;
    while (given != null && index < lines.size() && lines.get(index).number() < given) {
      index++;
    }
    return index;
  }

  /** Whether an empty row comes before a line, with nothing but titles between them. */
  boolean startsBlock(int index) {
    int top = index;
    while (!lines.get(top).afterGap() && top > 0 && lines.get(top - 1).filled == 1) {
      top--;
    }
    return lines.get(top).afterGap();
  }

  /** The lines below the comments at the top, among which a title may stand. */
  private List<Line> withoutComments() {
    int start = 0;
    for (int index = 0;
        index < all.size() && (all.get(index).startsLikeComment() || all.get(index).filled == 1);
        index++) {
      start = all.get(index).startsLikeComment() ? index + 1 : start;
    }
    if (start == 0 || start == all.size()) {
      return all;
    }
    // "Tag", "#red", "blue"
    boolean oneColumnList =
        !all.get(0).startsLikeComment()
            && all.get(start - 1).filled == 1
            && all.get(start).filled == 1;
    return oneColumnList
        ? all
        : all.subList(isCommentedHeader(start - 1) ? start - 1 : start, all.size());
  }

  /** Whether the last comment is the header, as {@code # time,level} is above {@code 0.5,12}. */
  private boolean isCommentedHeader(int index) {
    Line comment = all.get(index);
    Line next = all.get(index + 1);
    boolean namesEachColumn =
        comment.last == next.last
            && comment.filled > next.last
            && !comment.hasAmounts()
            && !comment.isSetting();
    if (options.hasNoHeader() || !namesEachColumn) {
      return false;
    }
    // "#id,name" as the file's only comment
    boolean markedName = index == 0 && !comment.label().startsWith("# ");
    // "0.5,12" or "2024-03-01,York"; several dates may be names
    boolean aboveData =
        next.hasAmounts() || next.count(field -> next.kind(field) == CellKind.DATE) == 1;
    // "# name,town" above words alone, but not "# by Ann, in York"
    boolean aboveWords =
        index == 0
            && comment.filled > 1
            && !comment.row.text(1).startsWith(" ")
            && all.stream().noneMatch(Line::hasAmounts);
    return markedName || (comment.filled > 1 && (aboveData || aboveWords));
  }

  /** The table whose header is the lines from one index up to another. */
  TableHead head(int top, int end, BodyProfile body) {
    int comments = all.size() - lines.size();
    int data = firstDataRow(end);
    List<SkippedLine> skipped = new ArrayList<>();
    for (int index = 0; index < comments + data; index++) {
      RowBuffer row = all.get(index).row;
      if (index < comments + top || index >= comments + end) {
        skipped.add(
            SkippedLine.of(
                row,
                index < comments + top ? LinesAbove.roleOf(row) : LineRole.UNDER_HEADER,
                sample.separator()));
      }
    }
    return new TableHead(
        sample,
        lines.subList(top, end),
        skipped,
        comments + data,
        body,
        options.names(),
        ClosingSum.lineAmong(lines.subList(data, lines.size()), body));
  }
}
