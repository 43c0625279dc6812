package dev.tenon.format.layout;

import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.option.LayoutOptions;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Place;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Words the stops of one file or sheet: the line in doubt, the lines around it, and each reading as
 * a fix.
 */
public record LayoutStops(Lines file, LayoutOptions options, CellRange range) {
  private static final int LONGEST_SHOWN = 90;

  /** A file or sheet, as its stops name and show it. */
  public interface Lines {
    String name();

    String place(long line, int field);

    /**
     * The text of the lines from one number to another, both included. Empty ones may be left out.
     */
    Map<Long, String> text(long first, long last, ScanJob job);
  }

  /** The fixes come likeliest first. Those that repeat an earlier one are dropped. */
  public TenonException at(long line, int field, String message, List<Fix> fixes, ScanJob job) {
    StringBuilder hint = new StringBuilder();
    new TreeMap<>(file.text(Math.max(1, line - 2), line + 2, job))
        .forEach(
            (number, text) -> {
              String shown =
                  text.codePointCount(0, text.length()) > LONGEST_SHOWN
                      ? text.substring(0, text.offsetByCodePoints(0, LONGEST_SHOWN)) + "..."
                      : text;
              String margin =
                  " ".repeat(Long.toString(line + 2).length() - number.toString().length())
                      + number;
              hint.append(
                      ((number == line ? "> " : "  ") + margin + " | " + Wording.printable(shown))
                          .stripTrailing())
                  .append('\n');
            });
    Set<Object> seen = new HashSet<>();
    List<Fix> distinct = fixes.stream().filter(fix -> seen.add(fix.set())).toList();
    hint.append(Fix.listing(distinct));
    return Problem.at(Place.of(file.place(line, field)), message)
        .withFixes(distinct)
        .exception(hint.toString());
  }

  public Fix headerIn(long line) {
    return withFirstRow(Fix.of("The header is row " + line, "header_row", line), line + 1);
  }

  Fix headerIn(List<Long> lines) {
    long last = lines.get(lines.size() - 1);
    return withFirstRow(
        Fix.of(
            "The header is rows " + lines.get(0) + " to " + last + " together",
            "header_row",
            lines),
        last + 1);
  }

  /** A {@code first_row} that the read has already must not end up above a new header. */
  private Fix withFirstRow(Fix fix, long least) {
    Integer given = options.firstRow();
    return given != null && given < least ? with(fix, "first_row", least) : fix;
  }

  Fix headerAndData(long header, long firstRow) {
    return with(
        Fix.of(
            "The header is row " + header + ", and the data starts at row " + firstRow,
            "header_row",
            header),
        "first_row",
        firstRow);
  }

  Fix noHeader(long firstRow, boolean isFirstLine) {
    Fix none =
        Fix.of(
            "There is no header" + (isFirstLine ? "" : ", and the data starts at row " + firstRow),
            "header_row",
            "none");
    return isFirstLine ? none : with(none, "first_row", firstRow);
  }

  /** The table from its header down to a line, and so many fields wide. */
  public Fix endsAt(TableHead head, long lastLine, int fields) {
    return within(head, "The table ends at row " + lastLine, 0, fields, Long.toString(lastLine));
  }

  /** A range that no file outgrows says that every line below the header is part of the table. */
  public Fix allAreRows(TableHead head, int fields) {
    return within(
        head,
        "It is all one table, however long the file is",
        0,
        fields,
        Long.toString(CellRange.NO_END));
  }

  Fix within(TableHead head, String label, int firstField, int fieldLimit, String lastLine) {
    Fix fix = Fix.of(label, "range", cells(head.firstLine(), firstField, fieldLimit, lastLine));
    return head.hasHeader() ? fix : with(fix, "header_row", "none");
  }

  String cells(long firstLine, int firstField, int fieldLimit, String lastLine) {
    return CellRange.letters(range.firstField() + firstField)
        + firstLine
        + ":"
        + CellRange.letters(range.firstField() + fieldLimit - 1)
        + lastLine;
  }

  /** The fix, setting one more option. */
  public static Fix with(Fix fix, String option, Object value) {
    Map<String, Object> set = new LinkedHashMap<>(fix.set());
    set.put(option, value);
    return new Fix(fix.label(), null, set);
  }
}
