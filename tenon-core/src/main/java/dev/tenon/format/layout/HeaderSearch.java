package dev.tenon.format.layout;

import dev.tenon.format.cell.CellClassifier;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.LineRole;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.grid.SkippedLine;
import dev.tenon.option.LayoutOptions;
import dev.tenon.problem.Fix;
import dev.tenon.problem.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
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
  /** Words that head a column of numbers or dates, and that no such column holds by mistake. */
  private static final String NAME_OR_UNIT =
      "(?iu).*[\\[(].*[\\])].*|.*\\b(amount|value|date|time|year|month|count|total|number|no|id|price|cost|qty|quantity|wavelength|frequency|voltage|temperature|units?|score|rate|sales)\\b.*";

  private final HeadSample sample;
  private final LayoutOptions options;
  private final LayoutStops stops;
  private final ScanJob job;
  private final List<Line> all = new ArrayList<>();

  /** The lines that may be the header or rows: all but the comments above them. */
  private List<Line> lines = all;

  public HeaderSearch(HeadSample sample, CellRules rules, LayoutStops stops, ScanJob job) {
    this.sample = sample;
    this.stops = stops;
    this.job = job;
    options = stops.options();
    CellClassifier classifier = new CellClassifier(rules);
    sample.rows().forEach(row -> all.add(new Line(row, classifier)));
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
    } else if (!options.hasNoHeader() && (!given.isEmpty() || stops.range().startsAtHeader())) {
      return below(Math.max(1, given.size()));
    }
    lines = withoutComments();
    int width = BodyProfile.usualWidth(lines);
    return options.hasNoHeader() ? head(0, 0, new BodyProfile(lines, width)) : search(width);
  }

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
    Line last = all.get(start - 1);
    Line next = all.get(start);
    if (!all.get(0).startsLikeComment() && last.filled == 1 && next.filled == 1) {
      return all;
    }
    // Some programs write the header as the last comment.
    boolean nextIsData =
        next.hasAmounts()
            || next.count(field -> next.kind(field) == CellKind.DATE) == 1
            || (start == 1 && !last.label().startsWith("# "))
            || (start == 1
                && last.filled > 1
                && !last.row.text(1).startsWith(" ")
                && all.stream().noneMatch(Line::hasAmounts));
    boolean asWide =
        last.last == next.last
            && last.filled > next.last
            && (last.filled > 1 || start == 1 && !last.label().startsWith("# "));
    return all.subList(
        asWide && nextIsData && !last.hasAmounts() && !last.isSetting() && !options.hasNoHeader()
            ? start - 1
            : start,
        all.size());
  }

  /** For a header that the options name, which is so many rows high. */
  private TableHead below(int height) {
    int start = firstDataRow(height);
    List<Line> rest = lines.subList(start, lines.size());
    BodyProfile body = refined(new BodyProfile(rest, BodyProfile.usualWidth(lines)), start);
    int data = firstFitting(start, body);
    if (options.firstRow() == null && data > start) {
      int bottom = lastNames(data, start, body);
      if (bottom >= start && !areRows(start, bottom, body)) {
        throw severalHeaderRows(0, height, bottom, data, body);
      }
    }
    return head(0, height, body);
  }

  /** The index of the first line from this one on that {@code first_row} leaves. */
  private int firstDataRow(int from) {
    Integer given = options.firstRow();
    int index = from;
    while (given != null && index < lines.size() && lines.get(index).number() < given) {
      index++;
    }
    return index;
  }

  private TableHead search(int width) {
    int widest = indexOf(0, line -> line.filled >= width && !line.isSetting());
    if (widest < 0
        || (width == 1 && lines.stream().filter(Line::isSetting).count() * 2 > lines.size())) {
      throw noTable();
    }
    int below = Math.max(widest + 1, firstDataRow(0));
    BodyProfile body =
        refined(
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
    int data = firstFitting(topIsNames ? widest + 1 : 0, body);
    if (data < 0) {
      return ofWords(body);
    }
    int bottom = lastNames(data, 0, body);
    if (bottom < 0) {
      // The names may leave out the very columns that have types.
      bottom = indexOf(0, line -> body.isWide(line) && !line.isSetting());
      if (bottom >= data || bottom < 0) {
        return headless(data, body);
      }
    }
    return settle(bottom, data, body);
  }

  /**
   * The profile of the rows alone, without any units or metadata that stand above the first of
   * them.
   */
  private BodyProfile refined(BodyProfile rough, int from) {
    int data = firstFitting(from, rough);
    boolean names =
        data > from
            && lines.size() - data >= 3
            && lines.subList(from, data).stream().anyMatch(line -> rough.conflicts(line) > 0);
    return names ? new BodyProfile(lines.subList(data, lines.size()), rough.width) : rough;
  }

  /**
   * The first row that is like the body and is soon followed by more, or -1 if its columns are all
   * text.
   */
  private int firstFitting(int from, BodyProfile body) {
    Predicate<Line> fits =
        line ->
            body.fits(line)
                && body.isWide(line)
                && !isNumberedNames(line, body)
                && (from > 0 || !line.isSetting());
    for (int index = indexOf(from, fits); index >= 0; index = indexOf(index + 1, fits)) {
      Line line = lines.get(index);
      Line next = lines.get(Math.min(index + 1, lines.size() - 1));
      boolean metadata =
          body.conflicts(line, line.first)
              || (body.conflicts(line) > 0 && body.conflicts(line) >= body.matches(line));
      boolean aboveNames =
          next != line
              && body.conflicts(next) > 0
              && body.matches(next) == 0
              && next.filled >= line.filled
              && index + 2 < lines.size()
              && from == 0
              && body.typedColumns() > 1;
      if ((!metadata || index == 0) && !aboveNames) {
        return index;
      }
    }
    return indexOf(from, fits);
  }

  /** Whether a line's numbers name its columns, as years do, or 1, 2, 3. */
  private boolean isNumberedNames(Line line, BodyProfile body) {
    if (body.namesPeriods(line)) {
      return true;
    }
    boolean apart =
        line.count(field -> line.kind(field) == CellKind.NUMBER && body.isWords(field)) > 0
            || ((line == lines.get(0)
                    || line.afterGap()
                        && lines.indexOf(line) < 5
                        && lines.stream()
                            .limit(lines.indexOf(line))
                            .allMatch(above -> above.filled < line.filled)
                    || body.hasFractions(line.last))
                && line.kind(0) != CellKind.NUMBER
                && lines.size() > 2);
    return apart && line.countsUp() && lines.stream().filter(Line::countsUp).count() == 1;
  }

  /** The last line before an index that has names where the body has values. */
  private int lastNames(int before, int least, BodyProfile body) {
    int index = before - 1;
    for (; index >= least; index--) {
      Line line = lines.get(index);
      boolean startsLikeRow =
          body.isTyped(line.first)
              && line.kind(line.first).isValue()
              && !body.conflicts(line, line.first)
              && line.filled > 2
              && index > 0;
      boolean names = (body.conflicts(line) > 0 && !startsLikeRow) || isNumberedNames(line, body);
      if (names
          && (line.filled > 1
              || body.width == 1
              || (body.width == 2 && line.first > 0 && body.isCoveredBy(line)))
          && (least > 0 || !line.isSetting())) {
        break;
      }
    }
    return index;
  }

  /** Where no column has a type, only its shape tells the header from the lines above it. */
  private TableHead ofWords(BodyProfile body) {
    int header = indexOf(0, line -> line.filled >= Math.min(2, body.width) && !line.isSetting());
    int reach = 0;
    for (int index = header; index < Math.min(lines.size(), header + 50); index++) {
      Line line = lines.get(index);
      int above = reach;
      List<Line> rest = lines.subList(index + 1, lines.size());
      if (index > header
          && line.filled > above
          && startsBlock(index)
          && !line.isSetting()
          && (rest.isEmpty()
              ? line.filled > above + 1
              : rest.stream().filter(row -> row.filled > above).count() * 2 > rest.size())) {
        header = index;
      }
      reach = Math.max(reach, line.last - line.first + 1);
    }
    Line names = lines.get(header);
    List<Line> rest = lines.subList(header + 1, lines.size());
    if (rest.size() >= 2
        && rest.stream().filter(Line::isSetting).count() * 3 >= rest.size() * 2L
        && names.hasAmounts()) {
      throw noTable();
    }
    if (header > 0 && !names.afterGap()) {
      Line above = lines.get(header - 1);
      // One name over two columns, as when an index is exported; or over a list with a few remarks
      // beside it.
      if (body.width == 2 && above.first > 0 && body.isCoveredBy(above)) {
        return checked(header - 1, body);
      } else if (body.width == 2
          && rest.stream().filter(row -> row.filled > 1).count() * 2 < rest.size()
          && above.filled == 1
          && header > 1) {
        throw doubt(
            header,
            "row " + names.number() + " may be the header, or a row of a list that starts above it",
            List.of(stops.headerIn(lines.get(0).number()), stops.headerIn(names.number())));
      }
    }
    if (body.width == 1
        && rest.size() >= 2
        && rest.get(0).afterGap()
        && rest.stream().filter(Line::afterGap).count() == 1
        && names.label().contains(" ")) {
      throw doubt(
          header,
          "row " + names.number() + " may be the header, or a title",
          List.of(stops.headerIn(rest.get(0).number()), stops.headerIn(names.number())));
    }
    int fuller =
        body.isCoveredBy(names)
            ? header
            : indexOf(header, line -> line.filled >= body.width && body.isCoveredBy(line));
    boolean nextIsFuller =
        fuller > header
            && (!body.isWide(names)
                || (fuller == header + 1 && names.last - names.first >= names.filled));
    if (!options.names().isEmpty() && options.firstRow() == null) {
      throw doubt(
          header,
          "row " + names.number() + " may be a header for names: to replace, or the first row",
          List.of(stops.noHeader(names.number(), header == 0), stops.headerIn(names.number())));
    }
    return nextIsFuller
        ? settle(fuller, fuller + 1, body)
        : topOf(header, body) < header ? settle(header, header + 1, body) : checked(header, body);
  }

  /** Whether an empty row comes before a line, with nothing but titles between them. */
  private boolean startsBlock(int index) {
    int top = index;
    while (!lines.get(top).afterGap() && top > 0 && lines.get(top - 1).filled == 1) {
      top--;
    }
    return lines.get(top).afterGap();
  }

  /** Takes a line for the header, unless the lines just above it may be that too. */
  private TableHead settle(int bottom, int data, BodyProfile body) {
    int top = isBelowSettings(bottom, body) ? bottom : topOf(bottom, body);
    Line names = lines.get(top);
    boolean settled = options.firstRow() != null && firstDataRow(0) <= top + 1;
    if (top < bottom
        && !settled
        && !(body.isCoveredBy(names) && !names.hasAmounts() && areRows(top + 1, bottom, body))) {
      int whole = indexOf(top, line -> isWhole(line, body));
      if (options.firstRow() == null || whole < 0 || whole > bottom) {
        throw severalHeaderRows(top, top + 1, bottom, data, body);
      }
      return checked(whole, body);
    } else if ((body.matches(names) > 0 && !isNumberedNames(names, body))
        || !(body.isWide(names) || body.isCoveredBy(names))) {
      throw doubt(
          top,
          "row " + names.number() + " is neither plainly a header nor like the rows below it",
          List.of(
              stops.headerIn(names.number()),
              stops.noHeader(lines.get(data).number(), data == 0),
              stops.noHeader(names.number(), top == 0)));
    }
    return checked(top, body);
  }

  private int topOf(int bottom, BodyProfile body) {
    int top = bottom;
    while (top > 0) {
      Line lower = lines.get(top);
      // Among several lines of metadata, one may have no value.
      boolean valueless =
          top < bottom
              && top > 1
              && lines.get(top - 1).filled == 1
              && !lower.afterGap()
              && !lines.get(top - 1).afterGap()
              && lines.get(top - 2).filled >= lower.filled
              && !lines.get(top - 2).isSetting();
      if (!valueless && !isUpperHeader(lines.get(top - 1), lower, body)) {
        break;
      }
      top -= valueless ? 2 : 1;
    }
    return top;
  }

  /**
   * Whether a line names every column, and the lines just above it are settings, with numbers in
   * them, that no header tops.
   */
  private boolean isBelowSettings(int index, BodyProfile body) {
    Line names = lines.get(index);
    if (!isWhole(names, body)
        || body.conflicts(names) < body.typedColumns()
        || names.count(field -> names.kind(field) == CellKind.DATE || isUnit(names.text(field)))
            > 0) {
      return false;
    }
    int top = index;
    while (top > 0 && !lines.get(top).afterGap()) {
      top--;
    }
    List<Line> above = lines.subList(top, index);
    boolean topped =
        above.stream()
            .anyMatch(
                line ->
                    line.filled >= names.filled
                        && isWhole(line, body)
                        && (body.width > 2
                            ? line == above.get(0)
                                || above.get(above.indexOf(line) - 1).filled < line.filled
                                    && !above.get(0).hasAmounts()
                                || above.size() < 5
                            : !names.row.joined(" ").matches(NAME_OR_UNIT)));
    return !topped && above.stream().anyMatch(Line::hasAmounts);
  }

  private static boolean isUnit(String cell) {
    return cell.matches("(?i)[\\[(].*[\\])]|units?|.* id");
  }

  /**
   * Whether a line may belong to the same header as the one below it, and is no title or setting.
   */
  private static boolean isUpperHeader(Line upper, Line lower, BodyProfile body) {
    if (upper.isSetting()
        || (upper.filled == 1
            && upper.first <= lower.first
            && body.width > 1
            && (upper.first == 0 || isWhole(lower, body)))) {
      return false;
    } else if (lower.afterGap()) {
      boolean setting = upper.filled == 2 && upper.kind(upper.last) == CellKind.DATE;
      return !upper.hasAmounts()
          && !setting
          && upper.filled > 1
          && body.isWide(upper)
          && (!isWhole(lower, body)
              || (upper.filled >= lower.filled && body.width > 2 && body.conflicts(upper) > 0));
    } else if (upper.filled >= lower.filled && (body.isWide(upper) || !upper.hasAmounts())) {
      return body.width > 1 || !upper.label().contains(" ");
    }
    return !upper.hasAmounts()
        && (!isWhole(lower, body)
            || (upper.filled > 1 && upper.last > 1 && body.typedColumns() > 0
                ? upper.last - upper.first >= upper.filled || upper.first > 0 || body.isWide(upper)
                : upper.last - upper.first >= upper.filled));
  }

  /** Whether a line can name every column by itself. */
  private static boolean isWhole(Line line, BodyProfile body) {
    return body.isCoveredBy(line)
        && line.isDistinct()
        && (!line.hasAmounts() || body.namesPeriods(line));
  }

  /**
   * Whether the lines below a whole header are rows after all, each with a stray word or a number
   * like a year.
   */
  private boolean areRows(int first, int last, BodyProfile body) {
    for (Line line : lines.subList(first, last + 1)) {
      int conflicts = body.conflicts(line);
      boolean full =
          IntStream.range(0, body.fields())
              .noneMatch(
                  field ->
                      body.isAlwaysFilled(field)
                          && (!line.isFilled(field)
                              || (!body.isTyped(field)
                                  && body.isDateOrId(field)
                                  && (line.row.marks[field] & CellFlags.DIGIT) == 0)));
      boolean stray =
          conflicts == 1
              && full
              && (body.typedColumns() == 1 || body.matches(line) > 0)
              && line.count(
                      field ->
                          body.conflicts(line, field) && line.text(field).matches(NAME_OR_UNIT))
                  == 0;
      if (line.filled >= Math.min(2, body.width)
          && !stray
          && (conflicts > 0 || line.countsUp() || (body.namesPeriods(line) && !full))) {
        return false;
      }
    }
    return body.typedColumns() > 0;
  }

  /**
   * The lines from the top to the bottom all hold names; those before {@code doubted} are surely
   * the header.
   */
  private TenonException severalHeaderRows(
      int top, int doubted, int bottom, int data, BodyProfile body) {
    List<Line> rows = lines.subList(top, bottom + 1);
    Line lowest = lines.get(bottom);
    Line whole =
        rows.stream()
            .filter(line -> isWhole(line, body))
            .findFirst()
            .orElse(rows.get(0).filled < lowest.filled ? lowest : rows.get(0));
    // A lone cell below metadata is more of that, but below units it is a caption.
    boolean metadata =
        rows.size() > 3
            || rows.stream().skip(1).anyMatch(line -> line.hasAmounts() && !line.countsUp());
    int after = metadata || body.width == 2 ? data : bottom + 1;
    long firstRow = after < lines.size() ? lines.get(after).number() : lowest.number() + 1;
    int tiers = bottom;
    while (tiers > top
        && bottom - tiers < 7
        && (!lines.get(tiers - 1).hasAmounts() || lines.get(tiers - 1).countsUp())) {
      tiers--;
    }
    List<Fix> fixes = new ArrayList<>();
    if (doubted > top + 1 || !options.headerRow().isEmpty()) {
      fixes.add(Fix.of("The data starts at row " + firstRow, "first_row", firstRow));
    } else if (whole != lowest) {
      fixes.add(stops.headerAndData(whole.number(), firstRow));
    }
    if (lowest.hasAmounts() && !lowest.countsUp()) {
      fixes.add(stops.noHeader(firstRow, false));
    } else if (tiers < bottom) {
      fixes.add(
          stops.headerIn(lines.subList(tiers, bottom + 1).stream().map(Line::number).toList()));
    }
    fixes.add(
        whole == lowest && rows.size() > 2 ? 0 : fixes.size(), stops.headerIn(lowest.number()));
    long second = lines.get(doubted).number();
    fixes.add(
        doubted > top + 1
            ? Fix.of("Row " + second + " is data", "first_row", second)
            : stops.headerAndData(lines.get(top).number(), second));
    String span =
        "rows " + rows.get(0).number() + (rows.size() == 2 ? " and " : " to ") + lowest.number();
    return doubt(bottom, span + " hold names, units or metadata, so the header is in doubt", fixes);
  }

  /**
   * The first row is like the body. That is data, unless something above it may have been meant as
   * its header.
   */
  private TableHead headless(int data, BodyProfile body) {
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
    if (data == firstDataRow(0)
        && (row == all.get(0) || options.firstRow() != null)
        && whole
        && body.conflicts(row) == 0
        && !mayNameColumns(row)) {
      return head(data, data, body);
    }
    if (row == all.get(0) && mayNameColumns(row) && row.label().matches(NAME_OR_UNIT)) {
      return head(data, data + 1, body);
    }
    List<Fix> fixes = new ArrayList<>(List.of(stops.noHeader(row.number(), row == all.get(0))));
    fixes.add(whole && !row.countsUp() ? 1 : 0, stops.headerIn(row.number()));
    if (row != all.get(0)) {
      fixes.add(1, stops.headerIn(all.get(all.indexOf(row) - 1).number()));
    }
    throw doubt(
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
      throw doubt(
          header,
          "a second table starts at row "
              + lines.get(header).number()
              + ", below the one at row "
              + table.get(0).number(),
          table.size() >= lines.size() - header ? List.of(upper, lower) : List.of(lower, upper));
    }
    return head(header, header + 1, body);
  }

  private TableHead head(int top, int end, BodyProfile body) {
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
        sample, lines.subList(top, end), skipped, comments + data, body, options.names());
  }

  private TenonException noTable() {
    long line = lines.get(0).number();
    return doubt(
        0,
        "there is no table here, only settings and their values",
        List.of(stops.noHeader(line, lines == all), stops.headerIn(line)));
  }

  private TenonException doubt(int index, String message, List<Fix> fixes) {
    return stops.at(lines.get(index).number(), lines.get(index).first, message, fixes, job);
  }

  private int indexOf(int from, Predicate<Line> test) {
    for (int index = from; index < lines.size(); index++) {
      if (test.test(lines.get(index))) {
        return index;
      }
    }
    return -1;
  }
}
