package dev.tenon.format.layout;

import dev.tenon.format.cell.CellClassifier;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.problem.Fix;
import dev.tenon.value.spelling.CellShape;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Finds the header among a file's first rows, below any titles and notes. */
public final class HeaderSearch {
  /** How many filled rows are looked at. */
  public static final int SAMPLE = 100;

  private static final int LONGEST_NOTES = 50;
  private static final int TALLEST_HEADER = 5;

  private final List<RowBuffer> rows;
  private final List<Boolean> afterGap;
  private final CellClassifier reader = new CellClassifier(CellRules.NONE);

  /**
   * @param rows the first filled rows
   * @param afterGap for each, whether an empty row comes right before it
   */
  public HeaderSearch(List<RowBuffer> rows, List<Boolean> afterGap) {
    this.rows = rows;
    this.afterGap = afterGap;
  }

  /** The header's index among the rows. */
  public int find() {
    int header = 0;
    while (true) {
      int next = pastTitles(header);
      next = next > header ? next : pastNotes(header);
      if (next == header) {
        return header;
      }
      header = next;
    }
  }

  /** Passes over rows with one filled cell, unless they are the table itself. */
  private int pastTitles(int start) {
    int wide = start;
    while (wide < rows.size() && rows.get(wide).filledCells() == 1) {
      wide++;
    }
    if (wide == start || wide == rows.size()) {
      return start;
    }
    int below = rows.size() - wide - 1;
    int wideBelow = 0;
    for (RowBuffer row : rows.subList(wide + 1, rows.size())) {
      wideBelow += row.filledCells() > 1 ? 1 : 0;
    }
    RowBuffer candidate = rows.get(wide);
    if (afterGap.get(wide) && !holdsValues(candidate)) {
      return wide;
    }
    if (candidate.filledCells() == 2 && !afterGap.get(wide)) {
      // One name over two columns, as when an index is exported, is a header and no title.
      boolean secondNamed = !rows.get(start).isFilled(firstFilled(candidate));
      if (holdsValues(candidate) || (secondNamed && wide == start + 1)) {
        return start;
      }
    }
    boolean table = below > 0 && (wideBelow * 2 >= below || wide == start + 1);
    return table || candidate.filledCells() > 2 ? wide : start;
  }

  /** Passes over rows that end in an empty one before a wider table. */
  private int pastNotes(int start) {
    int left = Integer.MAX_VALUE;
    int right = 0;
    for (int index = start; index < Math.min(rows.size(), start + LONGEST_NOTES); index++) {
      RowBuffer row = rows.get(index);
      int wider = row.filledCells() - (right - left + 1);
      if (index > start && wider > 0 && followsGap(start, index) && !holdsValues(row)) {
        // A last row that is one cell wider is more likely a row with a stray separator.
        if (index + 1 < rows.size() || wider > 1) {
          return index;
        }
      }
      left = Math.min(left, firstFilled(row));
      right = Math.max(right, lastFilled(row));
    }
    return start;
  }

  /** Whether an empty row comes before this one, with nothing but titles between them. */
  private boolean followsGap(int start, int index) {
    int first = index;
    while (!afterGap.get(first) && first - 1 > start && rows.get(first - 1).filledCells() == 1) {
      first--;
    }
    return afterGap.get(first);
  }

  /**
   * The line of a row that looks more like the header than the one found: it names every column,
   * where that one leaves some out, and has numbers or dates below it.
   */
  private OptionalLong fullerRival(int header) {
    int most = rows.get(header).filledCells();
    int last = Math.min(rows.size() - 2, header + TALLEST_HEADER);
    for (int index = header + 1; index <= last && !holdsValues(rows.get(index)); index++) {
      RowBuffer row = rows.get(index);
      if (row.filledCells() > most
          && leavesOut(rows.get(header), row)
          && namesValues(row, rows.get(index + 1))) {
        return OptionalLong.of(row.line);
      }
      most = Math.max(most, row.filledCells());
    }
    return OptionalLong.empty();
  }

  /**
   * The line of a row that starts a table after an empty row, where the header found may be a note
   * such as {@code Exported,2024-05-01} that is just as wide as that table.
   */
  private OptionalLong rivalAfterGap(int header) {
    int index = header + 1;
    while (index < rows.size() && !afterGap.get(index)) {
      index++;
    }
    if (index + 1 >= rows.size() || index > header + TALLEST_HEADER || afterGap.get(index + 1)) {
      return OptionalLong.empty();
    }
    RowBuffer row = rows.get(index);
    boolean underTitle = rows.get(header).filledCells() == 1 && row.filledCells() > 1;
    boolean likeNotes = underTitle || index == header + 1 || holdsValues(rows.get(header));
    return likeNotes && !holdsValues(row) && namesValues(row, rows.get(index + 1))
        ? OptionalLong.of(row.line)
        : OptionalLong.empty();
  }

  private static boolean leavesOut(RowBuffer header, RowBuffer row) {
    for (int field = firstFilled(row) + 1; field < row.count; field++) {
      if (row.isFilled(field) && !header.isFilled(field)) {
        return true;
      }
    }
    return false;
  }

  private boolean namesValues(RowBuffer names, RowBuffer below) {
    boolean found = false;
    for (int field = 0; field < below.count; field++) {
      if (below.isFilled(field) && !names.isFilled(field)) {
        return false;
      }
      found |= isValue(below, field) && reader.read(names, field) == CellShape.TEXT;
    }
    return found;
  }

  /** Whether a row has a number that no header would: its first cell, or one that is no year. */
  private boolean holdsValues(RowBuffer row) {
    int first = firstFilled(row);
    if (isValue(row, first) && !isYear(row.trimmedText(first))) {
      return true;
    }
    boolean mayBeSeries = row.filledCells() > 3;
    for (int field = first + 1; field < row.count; field++) {
      if (isValue(row, field) && !isYear(row.trimmedText(field))) {
        boolean step = reader.read(row, field).isDate() || row.trimmedText(field).length() <= 2;
        if (!mayBeSeries || !step) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isValue(RowBuffer row, int field) {
    if (!row.isFilled(field)) {
      return false;
    }
    CellShape look = reader.read(row, field);
    return look.isNumber() || look.isDate();
  }

  private static boolean isYear(String number) {
    return number.length() == 4
        && (number.startsWith("19") || number.startsWith("20"))
        && number.indexOf('.') < 0;
  }

  private static int firstFilled(RowBuffer row) {
    int field = 0;
    while (!row.isFilled(field)) {
      field++;
    }
    return field;
  }

  private static int lastFilled(RowBuffer row) {
    int field = row.count - 1;
    while (!row.isFilled(field)) {
      field--;
    }
    return field;
  }

  /**
   * The header's index, by the read's options or else by search.
   *
   * @throws dev.tenon.problem.TenonException if there is none, or there may be two
   */
  public int settle(String name, CellRange window) {
    if (window.header() == CellRange.Header.FIRST_LINE
        && (rows.isEmpty() || rows.get(0).line != window.firstLine())) {
      throw FileProblems.at(
          name,
          "row " + window.firstLine() + " is empty, so it cannot be the header",
          "check header_row:, which counts from 1");
    } else if (rows.isEmpty()) {
      throw FileProblems.at(
          name,
          window.crops() ? "the range is empty" : "it is empty, with not even a header",
          "a table needs a row that names its columns");
    } else if (window.header() != CellRange.Header.SEARCH) {
      return 0;
    }
    int header = find();
    OptionalLong fuller = fullerRival(header);
    OptionalLong rival = fuller.isPresent() ? fuller : rivalAfterGap(header);
    if (rival.isPresent()) {
      long line = rows.get(header).line;
      throw FileProblems.offering(
          name,
          "the header may be row " + line + " or row " + rival.getAsLong(),
          "say which on the read: %s, or give the table's range:",
          headerIn(rival.getAsLong()),
          headerIn(line));
    }
    return header;
  }

  private static Fix headerIn(long line) {
    return Fix.of("The header is row " + line, "header_row", line);
  }

  public static List<String> names(RowBuffer header) {
    List<String> names = new ArrayList<>();
    for (int field = 0; field < header.count; field++) {
      names.add(header.trimmedText(field));
    }
    return names;
  }
}
