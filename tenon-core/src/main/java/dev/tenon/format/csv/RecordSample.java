package dev.tenon.format.csv;

import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.ReadLimits;
import dev.tenon.format.layout.HeaderSearch;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's first filled records, as one dialect cuts them. */
final class RecordSample {
  private static final int ENOUGH_BYTES = 1 << 20;

  /**
   * Where a record ends.
   *
   * @param seen as {@link CsvTokenizer#seen}, up to here
   */
  record End(long offset, long line, int seen) implements Serializable {}

  final CsvDialect dialect;
  final List<RowBuffer> rows = new ArrayList<>();
  final List<Boolean> afterGap = new ArrayList<>();
  final List<End> ends = new ArrayList<>();

  /** What cut the sample short, if anything did. */
  CsvTokenizer.@Nullable Malformed fault;

  RecordSample(SeekableByteChannel channel, CsvDialect dialect, TextStart opening, CellRange window)
      throws IOException {
    this.dialect = dialect;
    long start = opening.offset();
    CsvTokenizer tokenizer =
        new CsvTokenizer(
            channel, dialect, start, Long.MAX_VALUE, opening.line(), ReadLimits.ROW_BYTES);
    boolean gap = false;
    try {
      while (rows.size() < HeaderSearch.SAMPLE
          && (rows.size() < 3 || tokenizer.offset() - start < ENOUGH_BYTES)
          && tokenizer.line() <= window.lastLine()
          && tokenizer.next()) {
        tokenizer.unescape();
        RowBuffer row = tokenizer.row();
        row.crop(window.firstField(), window.fieldLimit());
        if (!row.isEmpty()) {
          rows.add(row.copy());
          afterGap.add(gap);
          ends.add(new End(tokenizer.offset(), tokenizer.line(), tokenizer.seen()));
        }
        gap = row.isEmpty();
      }
    } catch (CsvTokenizer.Malformed e) {
      fault = e;
    }
  }

  HeaderSearch search() {
    return new HeaderSearch(rows, afterGap);
  }

  /** The index of the likely header. The sample is not empty. */
  int header(CellRange window) {
    return window.header() == CellRange.Header.SEARCH ? search().find() : 0;
  }

  /** Whether a space follows every separator in these rows, but for those before a quote. */
  boolean isSpaced(int first, int limit) {
    boolean found = false;
    for (RowBuffer row : rows.subList(first, limit)) {
      for (int field = 1; field < row.count; field++) {
        boolean empty = row.starts[field] == row.ends[field];
        if ((row.marks[field] & CellFlags.QUOTED) != 0 || (empty && field == row.count - 1)) {
          continue;
        } else if (empty || row.bytes[row.starts[field]] != ' ') {
          return false;
        }
        found = true;
      }
    }
    return found && dialect.separator() != ' ';
  }
}
