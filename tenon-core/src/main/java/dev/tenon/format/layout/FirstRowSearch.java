package dev.tenon.format.layout;

import java.util.List;
import java.util.function.Predicate;

/** Finds where the body starts, and the nearest line of names above it. */
final class FirstRowSearch {
  private final HeadLines sample;
  private final List<Line> lines;

  FirstRowSearch(HeadLines sample) {
    this.sample = sample;
    lines = sample.lines;
  }

  /**
   * The profile of the rows alone, without any units or metadata that stand above the first of
   * them.
   */
  BodyProfile refined(BodyProfile rough, int from) {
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
  int firstFitting(int from, BodyProfile body) {
    Predicate<Line> fits =
        line ->
            body.fits(line)
                && body.isWide(line)
                && !isNumberedNames(line, body)
                && (from > 0 || !line.isSetting());
    for (int index = sample.indexOf(from, fits);
        index >= 0;
        index = sample.indexOf(index + 1, fits)) {
      Line line = lines.get(index);
      Line next = lines.get(Math.min(index + 1, lines.size() - 1));
      // "Decimals,2" above "2024-01,72.26"
      boolean metadata =
          body.conflicts(line, line.first)
              || (body.conflicts(line) > 0 && body.conflicts(line) >= body.matches(line));
      // "10,5,3" above "Time,Left,Right"
      boolean aboveNames =
          next != line
              && body.conflicts(next) > 0
              && body.matches(next) == 0
              && next.filled >= line.filled
              && index + 2 < lines.size()
              && from == 0
              && body.typedColumns() > 1;
      if (!metadata && !aboveNames) {
        return index;
      }
    }
    return sample.indexOf(from, fits);
  }

  /** Whether a line's numbers name its columns, as years do, or 1, 2, 3. */
  boolean isNumberedNames(Line line, BodyProfile body) {
    if (body.namesPeriods(line)) {
      return true;
    }
    // A number above a column of words
    boolean misplaced =
        line.count(field -> line.kind(field) == CellKind.NUMBER && body.isWords(field)) > 0;
    // "Pupil,1,2,3" at the top, or above "Ann,7.5,8.0,6.5"
    boolean headsRows =
        line.kind(0) != CellKind.NUMBER
            && lines.size() > 2
            && (startsTable(line) || body.hasFractions(line.last) || numbersColumns(line, body));
    return (misplaced || headsRows)
        && line.countsUp()
        && lines.stream().filter(Line::countsUp).count() == 1;
  }

  /** Such as {@code ,1,2,3} or {@code Area,(1),(2),(3)}, above rows that each have a label. */
  private static boolean numbersColumns(Line line, BodyProfile body) {
    return body.kind(0) == CellKind.TEXT
        && (line.first > 0 || line.text(line.last).startsWith("("));
  }

  /** Whether a line is the first, or only a few narrower lines and an empty row come before it. */
  private boolean startsTable(Line line) {
    int index = lines.indexOf(line);
    return index == 0
        || (line.afterGap()
            && index < 5
            && lines.stream().limit(index).allMatch(above -> above.filled < line.filled));
  }

  /** The last line before an index that has names where the body has values. */
  int lastNames(int before, int least, BodyProfile body) {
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
}
