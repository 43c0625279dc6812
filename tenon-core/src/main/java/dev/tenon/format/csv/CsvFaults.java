package dev.tenon.format.csv;

import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.GridSurvey;
import dev.tenon.format.grid.ReadLimits;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.layout.LayoutStops;
import dev.tenon.format.layout.RowScreen;
import dev.tenon.format.layout.TableHead;
import dev.tenon.option.TextOptions;
import dev.tenon.problem.Fix;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the rows of delimited text that were cut wrongly, and words the stops for them. */
record CsvFaults(BodyLayout body, ScanJob job) {
  private static final Fix BACKSLASH =
      Fix.of("A backslash stands before a quote within quotes", "quotes", "backslash");
  private static final Fix NO_QUOTES = Fix.of("Quotes are plain characters", "quotes", "none");
  private static final Fix STANDARD =
      Fix.of("The quotes are as they should be", "quotes", "standard");

  static TenonException explain(
      IOException failure, LayoutStops stops, CsvDialect dialect, ScanJob job) {
    if (!(failure instanceof CsvTokenizer.Malformed malformed)) {
      return FileProblems.cannotRead(stops.file().name(), failure);
    }
    String place = stops.file().place(malformed.line, 0);
    return switch (malformed.fault) {
      case OPEN_QUOTE -> {
        boolean escapes =
            dialect.quotes() == TextOptions.Quotes.STANDARD
                && stops
                    .file()
                    .text(malformed.line, malformed.line, job)
                    .toString()
                    .contains("\\\"");
        yield stops.at(
            malformed.line,
            0,
            "a quote opens a cell here, and no quote closes it at the cell's end; within quotes, a quote is written twice",
            escapes ? List.of(BACKSLASH, NO_QUOTES) : List.of(NO_QUOTES),
            job);
      }
      case TOO_LONG ->
          ReadLimits.rowTooLong(place).exception("look for a quote on that line that never closes");
      case TOO_WIDE -> ReadLimits.tooManyColumns(place);
    };
  }

  TenonException tooManyCells(RowBuffer row) {
    TableHead head = body.head();
    LayoutStops stops = body.stops();
    List<Fix> fixes = new ArrayList<>();
    boolean names =
        IntStream.range(0, row.count)
            .noneMatch(field -> row.trimmedText(field).matches("[-+$\\d].*"));
    if (names && row.filledCells() > head.cells()) {
      fixes.add(stops.headerIn(row.line));
    }
    if (row.afterGap) {
      fixes.add(0, stops.endsAt(head, row.line - 1, head.cells()));
    }
    List<String> known = head.names(new GridSurvey(CellRules.NONE));
    fixes.add(
        Fix.of(
            "The further cells are columns too",
            "names",
            IntStream.range(0, row.count)
                .mapToObj(
                    field ->
                        field < known.size() && !known.get(field).isEmpty()
                            ? known.get(field)
                            : "column_" + (field + 1))
                .toList()));
    if (head.hasHeader() && body.settings().options().layout().headerRow().isEmpty()) {
      fixes.set(
          fixes.size() - 1,
          LayoutStops.with(fixes.get(fixes.size() - 1), "header_row", head.firstLine()));
    }
    return stops.at(
        row.line,
        0,
        "the row has "
            + Wording.count(row.count, "cell")
            + ", but "
            + (head.hasHeader() ? "the header has " : "the others have ")
            + head.cells()
            + "; a cell that holds the separator needs double quotes around it",
        fixes,
        job);
  }

  /**
   * Stops at a quoted cell that runs over several lines, each of which would be a whole row if
   * quotes were plain characters. An opening quote has then met an inch mark further down.
   */
  void refuseSwallowedRows(RowBuffer row, RowScreen screen) {
    char separator = body.dialect().separator();
    int cells = body.head().cells();
    List<String> lines =
        IntStream.range(0, row.count)
            .mapToObj(row::text)
            .collect(Collectors.joining(String.valueOf(separator)))
            .lines()
            .toList();
    boolean whole =
        cells > 1
            && lines.size() > 1
            && lines.stream()
                .allMatch(
                    line -> line.chars().filter(each -> each == separator).count() == cells - 1);
    if (whole
        && (separator == '\t'
            || cells > 3
            || (screen.startsWithValues()
                && lines.stream().allMatch(line -> line.matches("\\d.*"))))) {
      throw body.stops()
          .at(
              row.line,
              0,
              "a quote here starts a cell that takes in "
                  + Wording.count(lines.size() - 1, "more line")
                  + ", which may be rows",
              List.of(NO_QUOTES, STANDARD),
              job);
    }
  }

  /**
   * Stops at a cell in quotes that has {@code \"} in it, which the standard way would leave
   * garbled.
   */
  void refuseBackslashes(RowBuffer row) {
    for (int field = 0; field < row.count; field++) {
      if ((row.marks[field] & (CellFlags.QUOTE | CellFlags.QUOTED)) == CellFlags.QUOTE
          && row.bytes[row.starts[field]] == '"'
          && row.text(field).contains("\\\"")) {
        throw body.stops()
            .at(
                row.line,
                0,
                "a cell here has a backslash before a quote",
                List.of(BACKSLASH, NO_QUOTES),
                job);
      }
    }
  }
}
