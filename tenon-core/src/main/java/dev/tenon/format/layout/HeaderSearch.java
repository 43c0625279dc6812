package dev.tenon.format.layout;

import dev.tenon.format.cell.CellRules;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.option.LayoutOptions;
import java.util.List;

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
  private final HeaderChoice choice;

  public HeaderSearch(HeadSample head, CellRules rules, LayoutStops stops, ScanJob job) {
    this.stops = stops;
    options = stops.options();
    sample = new HeadLines(head, rules, stops, job);
    all = sample.all;
    lines = sample.lines;
    rows = new FirstRowSearch(sample);
    stack = new HeaderStack(sample);
    choice = new HeaderChoice(sample);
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
      throw choice.noTable();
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
      return choice.checked(widest, new BodyProfile(List.of(), width));
    }
    boolean topIsNames = body.conflicts(top) > 0 && body.matches(top) == 0;
    int data = rows.firstFitting(topIsNames ? widest + 1 : 0, body);
    if (data < 0) {
      return new UntypedHeaderSearch(sample).find(body);
    }
    int bottom = rows.lastNames(data, 0, body);
    if (bottom < 0) {
      // The names may leave out the very columns that have types.
      bottom =
          sample.indexOf(
              0, line -> body.isWide(line) && !line.isSetting() && body.matches(line) == 0);
      if (bottom >= data || bottom < 0) {
        return new HeaderlessCheck(sample).head(data, body);
      }
    }
    return choice.settle(bottom, data, body);
  }
}
