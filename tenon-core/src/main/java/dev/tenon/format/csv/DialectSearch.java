package dev.tenon.format.csv;

import dev.tenon.format.cell.CellClassifier;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.layout.LayoutStops;
import dev.tenon.option.TextOptions;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Wording;
import dev.tenon.value.spelling.CellShape;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Chooses the separator and the quoting that give the best body: the longest run of lines, the
 * header among them, that are cut into the same number of cells.
 */
final class DialectSearch {
  /** A tab is first because it wins a tie: no one types it within a cell. */
  private static final String USUAL = "\t,;|";

  /**
   * These are taken only if they cut every line of the table alike, and better than any usual one.
   */
  private static final String RARE = "~^";

  private static final int FULL_ROW = 10;
  private static final int UNEVEN_ROW = 8;
  private static final int UNSPLIT_ROW = -9;

  private final SeekableByteChannel channel;
  private final TextStart start;
  private final LayoutStops stops;
  private final TextOptions options;
  private final CellRange uncropped;
  private final ScanJob job;
  private final CellClassifier classifier = new CellClassifier(CellRules.NONE);

  /**
   * A dialect's best run of rows.
   *
   * @param first its index in the sample
   * @param width the number of cells that most of its rows have
   */
  private record Body(RecordSample sample, int score, int first, int end, int width) {
    List<RowBuffer> rows() {
      return sample.rows.subList(first, end);
    }

    boolean isEven() {
      return score == FULL_ROW * (end - first);
    }
  }

  DialectSearch(
      SeekableByteChannel channel,
      TextStart start,
      LayoutStops stops,
      TextOptions options,
      ScanJob job) {
    this.channel = channel;
    this.start = start;
    this.stops = stops;
    this.options = options;
    this.job = job;
    CellRange range = stops.range();
    uncropped =
        new CellRange(range.firstLine(), range.lastLine(), 0, Integer.MAX_VALUE, range.header());
  }

  /** The first rows, cut by the dialect that suits them. */
  RecordSample choose() throws IOException {
    String given = options.separator();
    Character named =
        given == null
            ? start.named()
            : CsvDialect.SPACES.equalsIgnoreCase(given)
                ? null
                : Character.valueOf(CsvDialect.separatorOf(given));
    RecordSample best =
        named != null
            ? sample(named)
            : given != null ? sample(new CsvDialect(' ', true)) : search();
    return stops.range().crops()
        ? new RecordSample(channel, best.dialect, start, stops.range(), stops.options())
        : best;
  }

  private RecordSample search() throws IOException {
    Body best = null;
    Body tied = null;
    RecordSample faulty = null;
    for (char separator : (USUAL + RARE).toCharArray()) {
      if (start.text().indexOf(separator) < 0) {
        continue;
      }
      Body body = bodyOf(sample(separator));
      faulty = faulty == null && body.sample.rows.isEmpty() ? body.sample : faulty;
      if (isTable(body)
          && (RARE.indexOf(separator) < 0 || (body.isEven() && body.rows().size() > 1))) {
        int better = best == null ? 1 : compare(body, best);
        tied = better > 0 ? null : better == 0 ? body : tied;
        best = better > 0 ? body : best;
      }
    }
    if (best != null && tied != null && best.sample.dialect.separator() != '\t') {
      char one = best.sample.dialect.separator();
      char other = tied.sample.dialect.separator();
      boolean swap = values(tied) > values(best);
      throw stops.at(
          best.rows().get(0).line,
          0,
          "the file makes a table with \""
              + one
              + "\" as its separator, and another with \""
              + other
              + "\"",
          List.of(separatedBy(swap ? other : one), separatedBy(swap ? one : other)),
          job);
    }
    if (best == null) {
      return faulty != null ? faulty : oneColumn();
    }
    long splitRows = best.rows().stream().filter(row -> row.count > 1).count();
    refuseLinedUp(best.sample, (int) splitRows, separatedBy(best.sample.dialect.separator()));
    return best.sample;
  }

  /** By the rows that agree; then by how many cells of a row they tell apart. */
  private int compare(Body whole, Body otherWhole) {
    // A sample of narrow rows is longer, which must not count in its favour.
    long lastLine = Math.min(whole.sample.lastLine(), otherWhole.sample.lastLine());
    Body one = bodyOf(whole.sample, lastLine);
    Body other = bodyOf(otherWhole.sample, lastLine);
    if (one.score != other.score) {
      return Integer.compare(one.score, other.score);
    }
    int byValues = one.width == other.width ? 0 : Integer.compare(values(one), values(other));
    return byValues != 0 ? byValues : Integer.compare(one.width, other.width);
  }

  /** A file of one column is not split at all. */
  private RecordSample oneColumn() throws IOException {
    RecordSample whole = sample(CsvDialect.ONE_COLUMN);
    refuseLinedUp(whole, 0, Fix.of("It has one column", "separator", "tab"));
    return whole;
  }

  /**
   * Stops if spaces make a table of the last lines, which a dialect leaves whole, that is longer
   * than its own.
   */
  private void refuseLinedUp(RecordSample cut, int ownRows, Fix otherwise) throws IOException {
    if (cut.rows.size() < 2
        || cut.rows.get(cut.rows.size() - 1).count > 1
        || start.text().indexOf(' ') < 0) {
      return;
    }
    Body spaced = bodyOf(sample(new CsvDialect(' ', true)));
    long even = spaced.rows().stream().filter(row -> row.filledCells() == spaced.width).count();
    if (even < 3 || even <= ownRows || even * 5 < spaced.rows().size() * 4L) {
      return;
    }
    RowBuffer top = spaced.rows().get(0);
    RowBuffer last = spaced.sample.rows.get(spaced.end - 1);
    boolean mostlyValues = values(spaced) * 3L >= even * spaced.width * 2;
    // "1  20" or "1 2.5", but not a phone number
    boolean figures = start.text().matches("(?s).*\\d(  +-?| -?\\d+\\.)\\d.*");
    // "year low high" or "1 6" at the very top, but not "Home phone number"
    boolean fromTop =
        spaced.first == 0
            && spaced.isEven()
            && (isValue(top, 0) || (spaced.width > 2 && !last.text(0).matches("[0+(].+")));
    boolean padded =
        spaced.isEven()
            && cut.rows.stream()
                    .filter(row -> row.count == 1 && row.trimmedText(0).contains("  "))
                    .count()
                >= even;
    boolean unsplit = cut.rows.stream().noneMatch(row -> row.line == last.line && row.count > 1);
    if (unsplit
        && (padded || (mostlyValues && (figures || fromTop)))
        && !isValue(joined(last, ' '), 0)) {
      throw stops.at(
          last.line,
          0,
          "the file has no separator, unless its columns are lined up with spaces",
          List.of(Fix.of("Spaces part the columns", "separator", CsvDialect.SPACES), otherwise),
          job);
    }
  }

  private static Fix separatedBy(char separator) {
    String text = String.valueOf(separator);
    return Fix.of("The separator is " + Wording.quoted(text), "separator", text);
  }

  private RecordSample sample(char separator) throws IOException {
    RecordSample plain = sample(new CsvDialect(separator, false));
    if (!start.text().contains(separator + " ")) {
      return plain;
    }
    Body body = bodyOf(plain);
    int header = body.first;
    while (header < body.end - 1
        && (plain.rows.get(header).count * 2 <= body.width || isComment(plain.rows.get(header)))) {
      header++;
    }
    // A quote after the space hides separators that the plain cut would take for unspaced ones.
    boolean spaced =
        body.end > 0
            && plain.isSpaced(
                header, start.text().contains(separator + " \"") ? header + 1 : body.end);
    return spaced ? sample(new CsvDialect(separator, true)) : plain;
  }

  /**
   * With backslashes, if the standard way meets quotes that it cannot account for, and that way
   * meets none.
   */
  private RecordSample sample(CsvDialect dialect) throws IOException {
    TextOptions.Quotes given = options.quotes();
    RecordSample sample =
        new RecordSample(
            channel,
            given == null ? dialect : dialect.with(given),
            start,
            uncropped,
            stops.options());
    if (given == null && !isWellQuoted(sample) && start.text().contains("\\\"")) {
      RecordSample escaped =
          new RecordSample(
              channel,
              dialect.with(TextOptions.Quotes.BACKSLASH),
              start,
              uncropped,
              stops.options());
      return isWellQuoted(escaped) ? escaped : sample;
    }
    return sample;
  }

  private static boolean isWellQuoted(RecordSample sample) {
    return sample.fault == null && (sample.seen & CsvTokenizer.STRAY_QUOTE) == 0;
  }

  /** The run of rows with the highest score, to which comments add nothing. */
  private static Body bodyOf(RecordSample sample) {
    return bodyOf(sample, Long.MAX_VALUE);
  }

  private static Body bodyOf(RecordSample sample, long lastLine) {
    List<RowBuffer> rows = sample.rows.stream().filter(row -> row.line <= lastLine).toList();
    Map<Integer, Integer> counts = new HashMap<>();
    int width = 0;
    for (RowBuffer row : rows) {
      int cells = cells(sample, row);
      if (cells > 1
          && !isComment(row)
          && counts.merge(cells, 1, Integer::sum) > counts.getOrDefault(width, 0)) {
        width = cells;
      }
    }
    Body best = new Body(sample, 0, 0, 0, width);
    for (int index = 0, first = 0, score = 0; index < rows.size(); index++) {
      RowBuffer row = rows.get(index);
      int cells = cells(sample, row);
      first = score <= 0 ? index : first;
      score = Math.max(0, score) + scoreOf(row, cells, width);
      best = score > best.score ? new Body(sample, score, first, index + 1, width) : best;
    }
    return best;
  }

  private static int scoreOf(RowBuffer row, int cells, int width) {
    // "#1001,Ann" is a row if it is as wide as the others.
    if (isComment(row) && (cells != width || row.text(0).startsWith("# "))) {
      return 0;
    }
    return cells == width ? FULL_ROW : cells == 1 ? UNSPLIT_ROW : UNEVEN_ROW;
  }

  private static int cells(RecordSample sample, RowBuffer row) {
    return sample.dialect.separator() == ' ' ? row.filledCells() : row.count;
  }

  /** A ruled line counts as one. */
  private static boolean isComment(RowBuffer row) {
    return (row.starts[0] < row.ends[0] && row.bytes[row.starts[0]] == '#')
        || (row.count == 1 && row.isRule());
  }

  /**
   * Below a line that is not split, it may as well be one column in which some cells hold this
   * sign.
   */
  private boolean isTable(Body body) {
    List<RowBuffer> all = body.sample.rows;
    if (body.score == 0) {
      return false;
    }
    RowBuffer top = all.stream().filter(row -> !isComment(row)).findFirst().orElse(all.get(0));
    if (top.count > 1) {
      return true;
    }
    RowBuffer first = all.get(body.first);
    List<RowBuffer> rest = all.subList(body.first, all.size());
    boolean mostlySplit =
        rest.stream().filter(row -> row.count > 1).count() * 10 >= rest.size() * 7L;
    if (body.rows().size() == 1 && body.width == 2) {
      // "Tags", "red", "blue;green"
      return false;
    } else if (isProse(body.sample, first)) {
      // "Name" just above "Lee, Ann" is no title.
      return first.afterGap && mostlySplit;
    }
    // "Sales", "Day,Amount", "1,5" and then many notes
    boolean shortTable = body.rows().size() > 1 && (body.width > 2 || values(body) > 0);
    return mostlySplit || shortTable;
  }

  /** Whether a row is more likely one cell, such as {@code Lee, Ann} or {@code 12,5}. */
  private boolean isProse(RecordSample sample, RowBuffer row) {
    int index = sample.rows.indexOf(row);
    if (sample.dialect.spaced() || sample.isSpaced(index, index + 1)) {
      return row.count == 2
          || (index == 1 && !row.afterGap && !sample.rows.get(0).text(0).contains(" "));
    }
    return isValue(joined(row, sample.dialect.separator()), 0);
  }

  private static RowBuffer joined(RowBuffer row, char separator) {
    RowBuffer joined = new RowBuffer();
    joined.put(0, row.joined(String.valueOf(separator)), 0);
    return joined;
  }

  /** How many of its cells are numbers or dates. */
  private int values(Body body) {
    return body.rows().stream()
        .mapToInt(
            row -> (int) IntStream.range(0, row.count).filter(field -> isValue(row, field)).count())
        .sum();
  }

  private boolean isValue(RowBuffer row, int field) {
    CellShape shape = row.isFilled(field) ? classifier.read(row, field) : CellShape.TEXT;
    return shape.isNumber() || shape.isDate();
  }
}
