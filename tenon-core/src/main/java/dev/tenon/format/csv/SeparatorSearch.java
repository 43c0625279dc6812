package dev.tenon.format.csv;

import dev.tenon.format.cell.CellClassifier;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Wording;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import org.jspecify.annotations.Nullable;

/** Finds the separator that gives a consistent table. */
final class SeparatorSearch {
  /** A tab is first because it wins a tie: no one types it within a cell. */
  private static final char[] CANDIDATES = {'\t', ',', ';', '|'};

  /** The score of a reading that ends in an error, which beats only taking no separator. */
  private static final int FAULTY = 1;

  private static final int FULL_ROW = 10;
  private static final int SHORT_ROW = 9;
  private static final int UNSPLIT_ROW = -1;

  private final SeekableByteChannel channel;
  private final TextStart opening;
  private final CellRange window;

  SeparatorSearch(SeekableByteChannel channel, TextStart opening, CellRange window) {
    this.channel = channel;
    this.opening = opening;
    this.window = window;
  }

  /** The first rows, cut by the dialect that suits them. */
  RecordSample choose(String name, @Nullable Character given) throws IOException {
    Character known = given != null ? given : opening.named();
    if (known != null) {
      return sample(known, window);
    }
    CellRange uncropped =
        new CellRange(window.firstLine(), window.lastLine(), 0, Integer.MAX_VALUE, window.header());
    RecordSample best = null;
    RecordSample tied = null;
    long bestScore = 0;
    for (char candidate : CANDIDATES) {
      if (opening.text().indexOf(candidate) >= 0) {
        RecordSample sample = sample(candidate, uncropped);
        long score = score(sample);
        if (score > bestScore) {
          best = sample;
          bestScore = score;
          tied = null;
        } else if (score == bestScore && score > FAULTY) {
          tied = sample;
        }
      }
    }
    if (best != null && tied != null && best.dialect.separator() != '\t') {
      String first = "\"" + best.dialect.separator() + "\"";
      String second = "\"" + tied.dialect.separator() + "\"";
      throw FileProblems.offering(
          name,
          "the file makes a table with " + first + " as its separator, and another with " + second,
          "say which on the read: %s or %s",
          separatedBy(best.dialect.separator()),
          separatedBy(tied.dialect.separator()));
    }
    if (best == null || window.crops()) {
      return new RecordSample(
          channel, best == null ? CsvDialect.ONE_COLUMN : best.dialect, opening, window);
    }
    return best;
  }

  private static Fix separatedBy(char separator) {
    String text = String.valueOf(separator);
    return Fix.of("The separator is " + Wording.quoted(text), "separator", text);
  }

  private RecordSample sample(char separator, CellRange part) throws IOException {
    RecordSample plain = new RecordSample(channel, new CsvDialect(separator, false), opening, part);
    if (plain.rows.isEmpty()) {
      return plain;
    }
    int header = plain.header(part);
    if (!plain.isSpaced(header, header + 1)) {
      return plain;
    }
    RecordSample spaced = new RecordSample(channel, new CsvDialect(separator, true), opening, part);
    // A quote after the space hides separators that the plain cut would take for unspaced ones.
    boolean quotes = opening.text().contains(separator + " \"");
    return quotes || plain.isSpaced(header, plain.rows.size()) ? spaced : plain;
  }

  /** Rows that fit the header count most, then its width. No table of two columns scores 0. */
  private long score(RecordSample sample) {
    if (sample.rows.isEmpty()) {
      return FAULTY;
    }
    int header = sample.header(window);
    int width = sample.rows.get(header).count;
    if (width < 2) {
      return scoreUnderTitle(sample, header);
    }
    long fit = 0;
    int split = 0;
    for (RowBuffer row : sample.rows.subList(header, sample.rows.size())) {
      boolean surplus = row.count > width && row.isFilled(row.count - 1);
      fit += row.count == width ? FULL_ROW : row.count == 1 ? UNSPLIT_ROW : surplus ? 0 : SHORT_ROW;
      split += row.count > 1 ? 1 : 0;
    }
    if (header > 0 && sample.rows.get(0).count == 1) {
      // It may as well be one column, in which some cells hold this sign.
      boolean mostlySplit = split * 10 >= (sample.rows.size() - header) * 7;
      if (!mostlySplit || (!sample.afterGap.get(header) && isProse(sample, header))) {
        return 0;
      }
    }
    return (Math.max(1, fit) << 16) + width;
  }

  /**
   * One name over rows that all split alike is a header that lacks names, which is then refused,
   * unless the rows are numbers or prose with commas in them.
   */
  private static long scoreUnderTitle(RecordSample sample, int header) {
    if (sample.rows.size() < header + 3 || sample.rows.get(header + 1).count < 2) {
      return 0;
    }
    for (RowBuffer row : sample.rows.subList(header + 1, sample.rows.size())) {
      if (row.count != sample.rows.get(header + 1).count) {
        return 0;
      }
    }
    return isProse(sample, header + 1) ? 0 : FAULTY;
  }

  /** Whether a row is more likely one cell, such as {@code Lee, Ann} or {@code 12,5}. */
  private static boolean isProse(RecordSample sample, int index) {
    RowBuffer row = sample.rows.get(index);
    if (sample.dialect.spaced() || sample.isSpaced(index, index + 1)) {
      return row.count == 2;
    }
    StringBuilder whole = new StringBuilder(row.text(0));
    for (int field = 1; field < row.count; field++) {
      whole.append(sample.dialect.separator()).append(row.text(field));
    }
    RowBuffer joined = new RowBuffer();
    joined.put(0, whole.toString(), 0);
    return (joined.marks[0] & CellFlags.DIGIT) != 0
        && new CellClassifier(CellRules.NONE).read(joined, 0).isNumber();
  }
}
