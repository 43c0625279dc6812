package dev.tenon.format.csv;

import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.layout.LayoutStops;
import dev.tenon.option.TextOptions;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Wording;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;

/** Chooses the separator and the quoting that give the best {@link DialectBody}. */
final class DialectSearch {
  /** A tab is first because it wins a tie: no one types it within a cell. */
  private static final String USUAL = "\t,;|";

  /**
   * These are taken only if they cut every line of the table alike, and better than any usual one.
   */
  private static final String RARE = "~^";

  private final SeekableByteChannel channel;
  private final TextStart start;
  private final LayoutStops stops;
  private final TextOptions options;
  private final CellRange uncropped;
  private final ScanJob job;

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
    DialectBody best = null;
    DialectBody tied = null;
    RecordSample faulty = null;
    for (char separator : (USUAL + RARE).toCharArray()) {
      if (start.text().indexOf(separator) < 0) {
        continue;
      }
      DialectBody body = DialectBody.of(sample(separator));
      faulty = faulty == null && body.sample().rows.isEmpty() ? body.sample() : faulty;
      if (body.isTable()
          && (RARE.indexOf(separator) < 0 || (body.isEven() && body.rows().size() > 1))) {
        int better = best == null ? 1 : body.compareWith(best);
        tied = better > 0 ? null : better == 0 ? body : tied;
        best = better > 0 ? body : best;
      }
    }
    if (best != null && tied != null && best.sample().dialect.separator() != '\t') {
      char one = best.sample().dialect.separator();
      char other = tied.sample().dialect.separator();
      boolean swap = tied.values() > best.values();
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
    refuseLinedUp(best.sample(), (int) splitRows, separatedBy(best.sample().dialect.separator()));
    return best.sample();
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
    DialectBody spaced = DialectBody.of(sample(new CsvDialect(' ', true)));
    if (spaced.isLinedUp(cut, ownRows, start.text())) {
      throw stops.at(
          spaced.lastRow().line,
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
    DialectBody body = DialectBody.of(plain);
    int header = body.first();
    while (header < body.end() - 1
        && (plain.rows.get(header).count * 2 <= body.width()
            || DialectBody.isComment(plain.rows.get(header)))) {
      header++;
    }
    // A quote after the space hides separators that the plain cut would take for unspaced ones.
    boolean spaced =
        body.end() > 0
            && plain.isSpaced(
                header, start.text().contains(separator + " \"") ? header + 1 : body.end());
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
}
