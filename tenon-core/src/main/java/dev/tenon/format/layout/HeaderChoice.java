package dev.tenon.format.layout;

import dev.tenon.option.LayoutOptions;
import dev.tenon.problem.Fix;
import dev.tenon.problem.TenonException;
import java.util.List;

/** Takes a likely line for the header, or stops if the lines above it put that in doubt. */
final class HeaderChoice {
  private final HeadLines sample;
  private final List<Line> lines;
  private final LayoutOptions options;
  private final LayoutStops stops;
  private final FirstRowSearch rows;
  private final HeaderStack stack;

  HeaderChoice(HeadLines sample) {
    this.sample = sample;
    lines = sample.lines;
    options = sample.options;
    stops = sample.stops;
    rows = new FirstRowSearch(sample);
    stack = new HeaderStack(sample);
  }

  /** Takes a line for the header, unless the lines just above it may be that too. */
  TableHead settle(int bottom, int data, BodyProfile body) {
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

  /** Takes one line for the header, unless that would pass over a table above it. */
  TableHead checked(int header, BodyProfile body) {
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

  TenonException noTable() {
    long line = lines.get(0).number();
    return sample.doubt(
        0,
        "there is no table here, only settings and their values",
        List.of(stops.noHeader(line, lines == sample.all), stops.headerIn(line)));
  }
}
