package dev.tenon.format.layout;

import dev.tenon.format.cell.CellRules;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.option.LayoutOptions;
import dev.tenon.problem.Fix;
import dev.tenon.problem.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the header among a file's first lines. It first finds the body, and then works upwards.
 *
 * <pre>
 * Station 12            title
 * Time   Temp   Flow    names: text above the body's numbers and dates
 *        [C]    [l/s]   more names, so the read stops and offers each reading
 * 10:00  21.5   0.4     the first row that fits the body
 * </pre>
 */
public final class HeaderSearch {

  private final HeadLines sample;
  private final List<Line> all;
  private final List<Line> lines;
  private final LayoutOptions options;
  private final LayoutStops stops;
  private final FirstRowSearch rows;
  private final HeaderStack stack;

  public HeaderSearch(HeadSample head, CellRules rules, LayoutStops stops, ScanJob job) {
    this.stops = stops;
    options = stops.options();
    sample = new HeadLines(head, rules, stops, job);
    all = sample.all;
    lines = sample.lines;
    rows = new FirstRowSearch(sample);
    stack = new HeaderStack(sample);
  }

  /**
   * The top of the table, by the read's options or else by search.
   *
   * @throws dev.tenon.problem.TenonException if there is none, or if a line's role is in doubt
   */
  public TableHead find() {
    List<Long> given = options.headerLines();
    for (int index = 0; index < given.size(); index++) {
      if (index >= all.size() || all.get(index).number() != given.get(index)) {
        throw FileProblems.at(
            stops.file().name(),
            "row " + given.get(index) + " is empty, so it cannot be the header",
            "check header_row:, which counts from 1");
      }
    }
    if (all.isEmpty()) {
      throw FileProblems.at(
          stops.file().name(),
          stops.range().crops() ? "the range is empty" : "it is empty, with not even a header",
          "a table needs a row that names its columns");
    } else if (sample.isHeaderGiven()) {
      return below(Math.max(1, given.size()));
    }

    int width = BodyProfile.usualWidth(lines);
    return options.hasNoHeader() ? sample.head(0, 0, new BodyProfile(lines, width)) : search(width);
  }

  /** For a header that the options name, which is so many rows high. */
  private TableHead below(int height) {
    int start = sample.firstDataRow(height);
    List<Line> rest = lines.subList(start, lines.size());
    BodyProfile body = rows.refined(new BodyProfile(rest, BodyProfile.usualWidth(lines)), start);
    int data = rows.firstFitting(start, body);
    if (options.firstRow() == null && data > start) {
      int bottom = rows.lastNames(data, start, body);
      if (bottom >= start && !stack.areRows(start, bottom, body)) {
        throw stack.severalHeaderRows(0, height, bottom, data, body);
      }
    }
    return sample.head(0, height, body);
  }

  private TableHead search(int width) {
    int widest = sample.indexOf(0, line -> line.filled >= width && !line.isSetting());
    if (widest < 0
        || (width == 1 && lines.stream().filter(Line::isSetting).count() * 2 > lines.size())) {
      throw noTable();
    }
    int below = Math.max(widest + 1, sample.firstDataRow(0));
    BodyProfile body =
        rows.refined(
            new BodyProfile(
                below < lines.size()
                    ? lines.subList(below, lines.size())
                    : List.of(lines.get(widest)),
                width),
            below);
    Line top = lines.get(widest);
    if (lines.size() == widest + 1 && !top.hasAmounts() && (top.kind(top.first) != CellKind.DATE)) {
      return checked(widest, new BodyProfile(List.of(), width));
    }
    boolean topIsNames = body.conflicts(top) > 0 && body.matches(top) == 0;
    int data = rows.firstFitting(topIsNames ? widest + 1 : 0, body);
    if (data < 0) {
      return ofWords(body);
    }
    int bottom = rows.lastNames(data, 0, body);
    if (bottom < 0) {
      // The names may leave out the very columns that have types.
      bottom =
          sample.indexOf(
              0, line -> body.isWide(line) && !line.isSetting() && body.matches(line) == 0);
      if (bottom >= data || bottom < 0) {
        return headless(data, body);
      }
    }
    return settle(bottom, data, body);
  }

  /** Where no column has a type, only its shape tells the header from the lines above it. */
  private TableHead ofWords(BodyProfile body) {
    int header = firstOfWidestBlock(body);
    Line names = lines.get(header);
    List<Line> rest = lines.subList(header + 1, lines.size());
    boolean mostlySettings =
        rest.size() >= 2 && rest.stream().filter(Line::isSetting).count() * 3 >= rest.size() * 2L;
    if (mostlySettings && names.hasAmounts()) {
      throw noTable();
    }
    if (body.width == 2 && header > 0 && !names.afterGap()) {
      Line above = lines.get(header - 1);
      // ",name" above "a,Ann", as when an index is exported
      if (above.first > 0 && body.isCoveredBy(above)) {
        return checked(header - 1, body);
      }
      // "Guest", "Ann", "Bob,vegan", "Cy", "Di"
      boolean listWithRemarks =
          header > 1
              && above.filled == 1
              && rest.stream().filter(row -> row.filled > 1).count() * 2 < rest.size();
      if (listWithRemarks) {
        throw sample.doubt(
            header,
            "row " + names.number() + " may be the header, or a row of a list that starts above it",
            List.of(stops.headerIn(lines.get(0).number()), stops.headerIn(names.number())));
      }
    }
    if (body.width == 1 && mayBeTitle(names, rest)) {
      throw sample.doubt(
          header,
          "row " + names.number() + " may be the header, or a title",
          List.of(stops.headerIn(rest.get(0).number()), stops.headerIn(names.number())));
    }
    if (!options.names().isEmpty() && options.firstRow() == null) {
      throw sample.doubt(
          header,
          "row " + names.number() + " may be a header for names: to replace, or the first row",
          List.of(stops.noHeader(names.number(), header == 0), stops.headerIn(names.number())));
    }
    int fuller =
        body.isCoveredBy(names)
            ? header
            : sample.indexOf(header, line -> line.filled >= body.width && body.isCoveredBy(line));
    // "Home,,Work," just above "Phone,Town,Phone,Town"
    boolean spansNext = fuller == header + 1 && names.last - names.first >= names.filled;
    if (fuller > header && (!body.isWide(names) || spansNext)) {
      return settle(fuller, fuller + 1, body);
    }
    return stack.topOf(header, body) < header
        ? settle(header, header + 1, body)
        : checked(header, body);
  }

  /**
   * The first line that may be names, or a later one that starts a block wider than all above it.
   */
  private int firstOfWidestBlock(BodyProfile body) {
    int header =
        sample.indexOf(0, line -> line.filled >= Math.min(2, body.width) && !line.isSetting());
    int widest = 0;
    for (int index = header; index < Math.min(lines.size(), header + 50); index++) {
      Line line = lines.get(index);
      if (index > header && !line.isSetting() && startsBlockWiderThan(widest, index)) {
        header = index;
      }
      widest = Math.max(widest, line.last - line.first + 1);
    }
    return header;
  }

  private boolean startsBlockWiderThan(int width, int index) {
    int filled = lines.get(index).filled;
    if (filled <= width || !sample.startsBlock(index)) {
      return false;
    }
    List<Line> rest = lines.subList(index + 1, lines.size());
    return rest.isEmpty()
        ? filled > width + 1
        : rest.stream().filter(row -> row.filled > width).count() * 2 > rest.size();
  }

  /** Such as {@code Guest list}, with a list's only empty row below it. */
  private static boolean mayBeTitle(Line line, List<Line> rest) {
    return line.label().contains(" ")
        && rest.size() >= 2
        && rest.get(0).afterGap()
        && rest.stream().filter(Line::afterGap).count() == 1;
  }

  /** Takes a line for the header, unless the lines just above it may be that too. */
  private TableHead settle(int bottom, int data, BodyProfile body) {
    int top = stack.isBelowSettings(bottom, body) ? bottom : stack.topOf(bottom, body);
    Line names = lines.get(top);
    boolean settled = options.firstRow() != null && sample.firstDataRow(0) <= top + 1;
    boolean aboveRows =
        top < bottom
            && body.isCoveredBy(names)
            && !names.hasAmounts()
            && stack.areRows(top + 1, bottom, body);
    if (top < bottom && !settled && !aboveRows) {
      int whole = sample.indexOf(top, line -> HeaderStack.isWhole(line, body));
      if (options.firstRow() == null || whole < 0 || whole > bottom) {
        throw stack.severalHeaderRows(top, top + 1, bottom, data, body);
      }
      return checked(whole, body);
    } else if ((body.matches(names) > 0 && !rows.isNumberedNames(names, body))
        || !(body.isWide(names) || body.isCoveredBy(names))) {
      throw sample.doubt(
          top,
          "row " + names.number() + " is neither plainly a header nor like the rows below it",
          List.of(
              stops.headerIn(names.number()),
              stops.noHeader(lines.get(data).number(), data == 0),
              stops.noHeader(names.number(), top == 0)));
    }
    return checked(top, body);
  }

  /**
   * The first row is like the body. That is data, unless something above it may have been meant as
   * its header.
   */
  private TableHead headless(int fullRow, BodyProfile body) {
    int data = fullRow;
    while (data > 0
        && body.matches(lines.get(data - 1)) > 0
        && body.conflicts(lines.get(data - 1)) == 0) {
      data--;
    }
    Line row = lines.get(data);
    boolean whole =
        IntStream.range(0, body.fields())
            .noneMatch(
                field ->
                    body.isTyped(field)
                        && body.isAlwaysFilled(field)
                        && !row.kind(field).isValue()
                        && row.isFilled(field)
                        && row.kind(field) != CellKind.PLACEHOLDER);
    if (data == sample.firstDataRow(0)
        && (row == all.get(0) || options.firstRow() != null)
        && whole
        && body.conflicts(row) == 0
        && !mayNameColumns(row)) {
      return sample.head(data, data, body);
    }
    if (row == all.get(0) && mayNameColumns(row) && row.label().matches(HeaderStack.NAME_OR_UNIT)) {
      return sample.head(data, data + 1, body);
    }
    List<Fix> fixes = new ArrayList<>(List.of(stops.noHeader(row.number(), row == all.get(0))));
    fixes.add(whole && !row.countsUp() ? 1 : 0, stops.headerIn(row.number()));
    if (row != all.get(0)) {
      fixes.add(1, stops.headerIn(all.get(all.indexOf(row) - 1).number()));
    }
    throw sample.doubt(
        data,
        whole && row != all.get(0)
            ? "row "
                + row.number()
                + " is like the rows below it, and no line above it is plainly their header"
            : "row " + row.number() + " is neither plainly a header nor like the rows below it",
        fixes);
  }

  /**
   * Whether a line is a word and then rising whole numbers, as the header of a pivoted table may
   * be.
   */
  private static boolean mayNameColumns(Line line) {
    if (line.kind(0) != CellKind.TEXT
        || line.filled < 3
        || line.count(field -> field > 0 && !line.text(field).matches("\\d{1,9}")) > 0) {
      return false;
    }
    return line.count(
            field ->
                field > 1
                    && Long.parseLong(line.text(field)) <= Long.parseLong(line.text(field - 1)))
        == 0;
  }

  /** Takes one line for the header, unless that would pass over a table above it. */
  private TableHead checked(int header, BodyProfile body) {
    List<Line> table = LinesAbove.tableAmong(lines.subList(0, header), body);
    if (!table.isEmpty()) {
      Line last = table.get(table.size() - 1);
      int fields = table.stream().mapToInt(line -> line.last + 1).max().orElseThrow();
      Fix upper =
          Fix.of(
              "The table is rows " + table.get(0).number() + " to " + last.number(),
              "range",
              stops.cells(table.get(0).number(), 0, fields, Long.toString(last.number())));
      Fix lower = stops.headerIn(lines.get(header).number());
      throw sample.doubt(
          header,
          "a second table starts at row "
              + lines.get(header).number()
              + ", below the one at row "
              + table.get(0).number(),
          table.size() >= lines.size() - header ? List.of(upper, lower) : List.of(lower, upper));
    }
    return sample.head(header, header + 1, body);
  }

  private TenonException noTable() {
    long line = lines.get(0).number();
    return sample.doubt(
        0,
        "there is no table here, only settings and their values",
        List.of(stops.noHeader(line, lines == all), stops.headerIn(line)));
  }
}
