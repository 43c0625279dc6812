package dev.tenon.format.layout;

import dev.tenon.option.LayoutOptions;
import dev.tenon.problem.Fix;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Judges a table that has no line of names above its first row. */
final class HeaderlessCheck {
  private final HeadLines sample;
  private final List<Line> all;
  private final List<Line> lines;
  private final LayoutOptions options;
  private final LayoutStops stops;

  HeaderlessCheck(HeadLines sample) {
    this.sample = sample;
    lines = sample.lines;
    options = sample.options;
    stops = sample.stops;
    all = sample.all;
  }

  /**
   * The first row is like the body. That is data, unless something above it may have been meant as
   * its header.
   */
  TableHead head(int fullRow, BodyProfile body) {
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
        && !mayNameColumns(row)
        && !mayBeScale(row, body)) {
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

  /** Whether three or more numbers rise along a line, as doses or percentiles do in a header. */
  private static boolean mayBeScale(Line line, BodyProfile body) {
    if (body.kind(0) != CellKind.TEXT
        || line.last < 3
        || line.count(field -> field > 0 && line.text(field).matches("\\d{1,9}(\\.\\d+)?%?"))
            < line.last) {
      return false;
    }
    IntToDoubleFunction value = field -> Double.parseDouble(line.text(field).replace("%", ""));
    return line.count(
            field -> field > 1 && value.applyAsDouble(field) <= value.applyAsDouble(field - 1))
        == 0;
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
}
