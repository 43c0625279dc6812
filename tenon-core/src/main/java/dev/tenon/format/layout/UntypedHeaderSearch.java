package dev.tenon.format.layout;

import dev.tenon.option.LayoutOptions;
import java.util.List;

/**
 * Finds the header where no column has a type, so that only its shape tells it from other lines.
 */
final class UntypedHeaderSearch {
  private static final int LONGEST_CODE = 200;

  private final HeadLines sample;
  private final List<Line> lines;
  private final LayoutOptions options;
  private final LayoutStops stops;
  private final HeaderStack stack;
  private final HeaderChoice choice;

  UntypedHeaderSearch(HeadLines sample) {
    this.sample = sample;
    lines = sample.lines;
    options = sample.options;
    stops = sample.stops;
    stack = new HeaderStack(sample);
    choice = new HeaderChoice(sample);
  }

  /** The top of the table, or a stop. */
  TableHead find(BodyProfile body) {
    int header = firstOfWidestBlock(body);
    Line names = lines.get(header);
    List<Line> rest = lines.subList(header + 1, lines.size());
    boolean mostlySettings =
        rest.size() >= 2 && rest.stream().filter(Line::isSetting).count() * 3 >= rest.size() * 2L;
    if (mostlySettings && names.hasAmounts()) {
      throw choice.noTable();
    }
    if (body.width == 2 && header > 0 && !names.afterGap()) {
      Line above = lines.get(header - 1);
      // ",name" above "a,Ann", as when an index is exported
      if (above.first > 0 && body.isCoveredBy(above)) {
        return choice.checked(header - 1, body);
      }
      // "Guest", "Ann", "Bob,vegan", "Cy", "Di"
      boolean listWithRemarks =
          header > 1
              && above.filled == 1
              && rest.stream().filter(row -> row.filled > 1).count() * 2 < rest.size();
      if (listWithRemarks) {
        throw sample.doubt(
            header,
            "row " + names.number() + " may be the header, or a row of a list that starts above it",
            List.of(stops.headerIn(lines.get(0).number()), stops.headerIn(names.number())));
      }
    }
    if (body.width == 1 && mayBeTitle(names, rest)) {
      throw sample.doubt(
          header,
          "row " + names.number() + " may be the header, or a title",
          List.of(stops.headerIn(rest.get(0).number()), stops.headerIn(names.number())));
    }
    if (!options.names().isEmpty() && options.firstRow() == null) {
      throw sample.doubt(
          header,
          "row " + names.number() + " may be a header for names: to replace, or the first row",
          List.of(stops.noHeader(names.number(), header == 0), stops.headerIn(names.number())));
    }
    if (header == 0 && isSpelledLikeRows(names, rest)) {
      throw sample.doubt(
          header,
          "row " + names.number() + " is spelled like the rows below it, so it may be no header",
          List.of(
              stops.noHeader(names.number(), lines == sample.all), stops.headerIn(names.number())));
    }
    int fuller =
        body.isCoveredBy(names)
            ? header
            : sample.indexOf(header, line -> line.filled >= body.width && body.isCoveredBy(line));
    // "Home,,Work," just above "Phone,Town,Phone,Town"
    boolean spansNext = fuller == header + 1 && names.last - names.first >= names.filled;
    if (fuller > header && (!body.isWide(names) || spansNext)) {
      return choice.settle(fuller, fuller + 1, body);
    }
    return stack.topOf(header, body) < header
        ? choice.settle(header, header + 1, body)
        : choice.checked(header, body);
  }

  /**
   * The first line that may be names, or a later one that starts a block wider than all above it.
   */
  private int firstOfWidestBlock(BodyProfile body) {
    int header =
        sample.indexOf(0, line -> line.filled >= Math.min(2, body.width) && !line.isSetting());
    int widest = 0;
    for (int index = header; index < Math.min(lines.size(), header + 50); index++) {
      Line line = lines.get(index);
      if (index > header && !line.isSetting() && startsBlockWiderThan(widest, index)) {
        header = index;
      }
      widest = Math.max(widest, line.last - line.first + 1);
    }
    return header;
  }

  private boolean startsBlockWiderThan(int width, int index) {
    int filled = lines.get(index).filled;
    if (filled <= width || !sample.startsBlock(index)) {
      return false;
    }
    List<Line> rest = lines.subList(index + 1, lines.size());
    return rest.isEmpty()
        ? filled > width + 1
        : rest.stream().filter(row -> row.filled > width).count() * 2 > rest.size();
  }

  /** Whether a line has a code, an e-mail address or a link just as every row below it has. */
  private static boolean isSpelledLikeRows(Line line, List<Line> rest) {
    return rest.size() > 1
        && line.count(
                field -> {
                  String shape = shapeOf(line.text(field));
                  return !shape.isEmpty()
                      && rest.stream().allMatch(row -> shapeOf(row.text(field)).equals(shape));
                })
            > 0;
  }

  /**
   * {@code AB-1001} has the shape {@code AB-0000}. Words, and names such as {@code Q1}, have none.
   */
  private static String shapeOf(String cell) {
    if (cell.length() > LONGEST_CODE) {
      return "";
    } else if (cell.matches("[^@ ]+@[^@ ]+\\.[^@ ]+")) {
      return "@";
    } else if (cell.matches("https?://\\S+")) {
      return "://";
    }
    return cell.chars().filter(Character::isDigit).count() < 3 ? "" : cell.replaceAll("\\d", "0");
  }

  /** Such as {@code Guest list}, with a list's only empty row below it. */
  private static boolean mayBeTitle(Line line, List<Line> rest) {
    return line.label().contains(" ")
        && rest.size() >= 2
        && rest.get(0).afterGap()
        && rest.stream().filter(Line::afterGap).count() == 1;
  }
}
