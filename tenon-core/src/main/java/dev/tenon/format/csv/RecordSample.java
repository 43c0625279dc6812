package dev.tenon.format.csv;

import dev.tenon.format.cell.CellClassifier;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.ReadLimits;
import dev.tenon.format.layout.HeadSample;
import dev.tenon.option.LayoutOptions;
import dev.tenon.value.spelling.CellShape;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's first filled records, as one dialect cuts them. */
final class RecordSample {
  /**
   * Where a record starts.
   *
   * @param seen as {@link CsvTokenizer#seen}, up to here
   */
  record Start(long offset, long line, int seen) implements Serializable {}

  final CsvDialect dialect;
  final HeadSample head;
  final List<RowBuffer> rows;

  /** For each row and then for the rest of the file, just after the filled record before it. */
  final List<Start> starts = new ArrayList<>();

  /** What cut the sample short, if anything did. */
  CsvTokenizer.@Nullable Malformed fault;

  /** The kinds of line end and the oddities in all of it. */
  int seen;

  private final CellClassifier classifier = new CellClassifier(CellRules.NONE);

  RecordSample(
      SeekableByteChannel channel,
      CsvDialect dialect,
      TextStart start,
      CellRange range,
      LayoutOptions options)
      throws IOException {
    this.dialect = dialect;
    head = new HeadSample(options, dialect.between());
    rows = head.rows();
    CsvTokenizer tokenizer =
        new CsvTokenizer(
            channel, dialect, start.offset(), Long.MAX_VALUE, start.line(), ReadLimits.ROW_BYTES);
    starts.add(new Start(start.offset(), start.line(), 0));
    boolean gap = false;
    try {
      while (!head.isFull() && tokenizer.line() <= range.lastLine() && tokenizer.next()) {
        tokenizer.unescape();
        RowBuffer row = tokenizer.row();
        row.crop(range.firstField(), range.fieldLimit());
        row.afterGap = gap;
        gap = CsvRows.isEmpty(row);
        if (!gap) {
          head.add(row);
          starts.subList(rows.size(), starts.size()).clear();
          starts.add(new Start(tokenizer.offset(), tokenizer.line(), tokenizer.seen()));
        }
      }
    } catch (CsvTokenizer.Malformed e) {
      fault = e;
    }
    seen = tokenizer.seen();
  }

  /** The line at which it was full, or the greatest number if the file ended first. */
  long lastLine() {
    return head.isFull() ? rows.get(rows.size() - 1).line : Long.MAX_VALUE;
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

  /** Whether a cell is a number or a date. */
  boolean isValue(RowBuffer row, int field) {
    CellShape shape = row.isFilled(field) ? classifier.read(row, field) : CellShape.TEXT;
    return shape.isNumber() || shape.isDate();
  }
}
