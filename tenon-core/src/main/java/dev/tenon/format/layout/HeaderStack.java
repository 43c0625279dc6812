package dev.tenon.format.layout;

import dev.tenon.option.LayoutOptions;
import dev.tenon.problem.Fix;
import dev.tenon.problem.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Judges the lines of names that stand above a body: whether they are one header row, or may be
 * several.
 */
final class HeaderStack {
  /** Words that head a column of numbers or dates, and that no such column holds by mistake. */
  static final String NAME_OR_UNIT =
      "(?iu).*[\\[(].*[\\])].*|.*\\b(amount|value|date|time|year|month|count|total|number|no|id|price|cost|qty|quantity|wavelength|frequency|voltage|temperature|units?|score|rate|sales)\\b.*";

  /** Among so many settings, one is as wide as the header by chance. */
  private static final int LONG_PREAMBLE = 5;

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
      boolean skipsLine = isBelowEmptyMetadata(top, top < bottom, body);
      if (!skipsLine && !isUpperHeader(lines.get(top - 1), lines.get(top), body)) {
        break;
      }
      top -= skipsLine ? 2 : 1;
    }
    return top;
  }

  /**
   * Whether the line above is metadata with no value, as {@code Unit,} is below {@code
   * Title,Prices}.
   */
  private boolean isBelowEmptyMetadata(int index, boolean withinStack, BodyProfile body) {
    if (index < 2) {
      return false;
    }
    Line line = lines.get(index);
    Line lone = lines.get(index - 1);
    Line upper = lines.get(index - 2);
    // "Released,2024-01-17"
    boolean metadata =
        withinStack || (body.width == 2 && line.count(field -> line.kind(field).isValue()) > 0);
    boolean adjacent = !line.afterGap() && !lone.afterGap();
    return metadata
        && adjacent
        && lone.filled == 1
        && upper.filled >= line.filled
        && !upper.isSetting();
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
    return above.stream().anyMatch(Line::hasAmounts)
        && IntStream.range(0, above.size())
            .noneMatch(at -> mayHeadMetadata(above, at, names, body));
  }

  /** Whether one of the lines above the names may be the header, with metadata below it. */
  private static boolean mayHeadMetadata(List<Line> above, int at, Line names, BodyProfile body) {
    Line line = above.get(at);
    if (line.filled < names.filled || !isWhole(line, body)) {
      return false;
    } else if (body.width <= 2) {
      // Any setting is as wide as the table, so only words such as "Time,Voltage" tell.
      return !names.row.joined(" ").matches(NAME_OR_UNIT);
    }
    boolean belowTitle =
        at > 0 && above.get(at - 1).filled < line.filled && !above.get(0).hasAmounts();
    return at == 0 || belowTitle || above.size() < LONG_PREAMBLE;
  }

  private static boolean isUnit(String cell) {
    return cell.matches("(?i)[\\[(].*[\\])]|units?|.* id");
  }

  /**
   * Whether a line may belong to the same header as the one below it, and is no title or setting.
   */
  private static boolean isUpperHeader(Line upper, Line lower, BodyProfile body) {
    boolean lowerSuffices = isWhole(lower, body);
    // "Sales,," above "Day,Shop,Amount"
    boolean title =
        upper.filled == 1
            && body.width > 1
            && upper.first <= lower.first
            && (upper.first == 0 || lowerSuffices);
    if (title || upper.isSetting()) {
      return false;
    } else if (lower.afterGap()) {
      // "Printed,2024-03-01"
      boolean dated = upper.filled == 2 && upper.kind(upper.last) == CellKind.DATE;
      boolean names = upper.filled > 1 && body.isWide(upper) && !upper.hasAmounts() && !dated;
      // "Time,Level,Flow", an empty row, "s,m,l/s"
      boolean asFull = upper.filled >= lower.filled && body.width > 2 && body.conflicts(upper) > 0;
      return names && (!lowerSuffices || asFull);
    } else if (upper.filled >= lower.filled && (body.isWide(upper) || !upper.hasAmounts())) {
      // Above one column, "Guest list" is a title.
      return body.width > 1 || !upper.label().contains(" ");
    }
    // "Men,,Women," above "Young,Old,Young,Old"
    boolean spans = upper.last - upper.first >= upper.filled;
    // ",,Net,Gross" above "Day,Shop,EUR,USD"
    boolean qualifies =
        upper.filled > 1
            && upper.last > 1
            && body.typedColumns() > 0
            && (upper.first > 0 || body.isWide(upper));
    return !upper.hasAmounts() && (!lowerSuffices || spans || qualifies);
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
    Line header = lines.get(first - 1);
    return body.typedColumns() > 0
        && lines.subList(first, last + 1).stream()
            .noneMatch(line -> holdsNames(line, header, body));
  }

  private static boolean holdsNames(Line line, Line header, BodyProfile body) {
    if (line.filled < Math.min(2, body.width) || isRowWithStrayWord(line, body)) {
      return false;
    }
    // ",2023,2024", or "Region,2024" below "Region,Year"
    boolean periods =
        body.namesPeriods(line)
            && (!isFilledLikeRow(line, body) || line.label().equals(header.label()));
    return periods || body.conflicts(line) > 0 || line.countsUp();
  }

  /** Such as {@code 2024-03-01,York,pending}, but not {@code 2024-03-01,York,[EUR]}. */
  private static boolean isRowWithStrayWord(Line line, BodyProfile body) {
    return body.conflicts(line) == 1
        && isFilledLikeRow(line, body)
        && (body.typedColumns() == 1 || body.matches(line) > 0)
        && line.count(
                field -> body.conflicts(line, field) && line.text(field).matches(NAME_OR_UNIT))
            == 0;
  }

  /**
   * Whether a line fills each column that every row does, with a digit in each code such as {@code
   * A17}.
   */
  private static boolean isFilledLikeRow(Line line, BodyProfile body) {
    IntPredicate holdsCodes = field -> !body.isTyped(field) && body.isDateOrId(field);
    return IntStream.range(0, body.fields())
        .filter(body::isAlwaysFilled)
        .allMatch(
            field -> line.isFilled(field) && (!holdsCodes.test(field) || line.hasDigit(field)));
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
