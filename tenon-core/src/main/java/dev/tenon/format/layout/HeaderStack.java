package dev.tenon.format.layout;

import dev.tenon.format.cell.CellFlags;
import dev.tenon.option.LayoutOptions;
import dev.tenon.problem.Fix;
import dev.tenon.problem.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Judges the lines of names that stand above a body: whether they are one header row, or may be
 * several.
 */
final class HeaderStack {
  /** Words that head a column of numbers or dates, and that no such column holds by mistake. */
  static final String NAME_OR_UNIT =
      "(?iu).*[\\[(].*[\\])].*|.*\\b(amount|value|date|time|year|month|count|total|number|no|id|price|cost|qty|quantity|wavelength|frequency|voltage|temperature|units?|score|rate|sales)\\b.*";

  private final HeadLines sample;
  private final List<Line> lines;
  private final LayoutOptions options;
  private final LayoutStops stops;

  HeaderStack(HeadLines sample) {
    this.sample = sample;
    lines = sample.lines;
    options = sample.options;
    stops = sample.stops;
  }

  /** The topmost line that may belong to the same header as the one at this index. */
  int topOf(int bottom, BodyProfile body) {
    int top = bottom;
    while (top > 0) {
      Line lower = lines.get(top);
      // Among several lines of metadata, one may have no value.
      boolean valueless =
          (top < bottom
                  || (lower.count(field -> lower.kind(field).isValue()) > 0 && body.width == 2))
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
  boolean isBelowSettings(int index, BodyProfile body) {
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
                                || (above.get(above.indexOf(line) - 1).filled < line.filled
                                    && !above.get(0).hasAmounts())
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
            || ((upper.filled > 1 && upper.last > 1 && body.typedColumns() > 0)
                ? upper.last - upper.first >= upper.filled || upper.first > 0 || body.isWide(upper)
                : upper.last - upper.first >= upper.filled));
  }

  /** Whether a line can name every column by itself. */
  static boolean isWhole(Line line, BodyProfile body) {
    return body.isCoveredBy(line)
        && line.isDistinct()
        && (!line.hasAmounts() || body.namesPeriods(line));
  }

  /**
   * Whether the lines below a whole header are rows after all, each with a stray word or a number
   * like a year.
   */
  boolean areRows(int first, int last, BodyProfile body) {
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
          && (conflicts > 0
              || line.countsUp()
              || (body.namesPeriods(line)
                  && (!full || line.label().equals(lines.get(first - 1).label()))))) {
        return false;
      }
    }
    return body.typedColumns() > 0;
  }

  /**
   * The lines from the top to the bottom all hold names; those before {@code doubted} are surely
   * the header.
   */
  TenonException severalHeaderRows(int top, int doubted, int bottom, int data, BodyProfile body) {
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
    return sample.doubt(
        bottom, span + " hold names, units or metadata, so the header is in doubt", fixes);
  }
}
