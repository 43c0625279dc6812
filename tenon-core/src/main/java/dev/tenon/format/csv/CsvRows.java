package dev.tenon.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.FormulaGuard;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.NoteCounts.Note;
import dev.tenon.format.grid.ReadLimits;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/** The rows that start in one chunk of a text file, checked against its header. */
final class CsvRows implements RowReader {
  private static final int PROGRESS_BYTES = 1 << 20;
  private static final byte DOS_END_OF_FILE = 0x1a;
  private static final int NEEDS_CARE =
      CellFlags.NON_ASCII | CellFlags.QUOTE | CellFlags.APOSTROPHE;

  private final BodyLayout body;
  private final ScanJob job;
  private final SeekableByteChannel channel;
  private final CsvTokenizer tokenizer;
  private final NoteCounts notes = new NoteCounts();
  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final CharBuffer decoded = CharBuffer.allocate(256);
  private final long lastLine;
  private final boolean crops;
  private ByteBuffer undecoded = ByteBuffer.allocate(0);
  private long reported;
  private int marks;

  CsvRows(BodyLayout body, long start, long end, long line, ScanJob job) {
    this.body = body;
    this.job = job;
    lastLine = body.window().lastLine();
    crops = body.window().crops();
    reported = start;
    try {
      channel = body.file().address().open();
      tokenizer = new CsvTokenizer(channel, body.dialect(), start, end, line, ReadLimits.ROW_BYTES);
    } catch (IOException e) {
      throw FileProblems.cannotRead(body.file().name(), e);
    }
  }

  @Override
  public @Nullable RowBuffer next() {
    try {
      while (tokenizer.line() <= lastLine && tokenizer.next()) {
        if (tokenizer.offset() - reported > PROGRESS_BYTES) {
          report();
        }
        RowBuffer row = tokenizer.row();
        marks |= tokenizer.recordMarks();
        if ((tokenizer.recordMarks() & NEEDS_CARE) != 0) {
          tidy(row);
        }
        if (crops) {
          row.crop(body.window().firstField(), body.window().fieldLimit());
        }
        if (isNoRow(row)) {
          notes.add(Note.EMPTY_ROWS, 1);
          continue;
        }
        if (row.count != body.named() || row.count != body.width()) {
          checkWidth(row);
        }
        return row;
      }
    } catch (IOException e) {
      throw explain(body.file().name(), e);
    }
    report();
    return null;
  }

  private boolean isNoRow(RowBuffer row) {
    if (row.count != 1) {
      return row.isEmpty();
    }
    int length = row.ends[0] - row.starts[0];
    // A pair of quotes is how programs write a blank in a table of one column.
    boolean spelledBlank =
        length == 0 && (row.marks[0] & CellFlags.QUOTED) != 0 && body.width() == 1;
    return (row.isEmpty() && !spelledBlank)
        || (length == 1 && row.bytes[row.starts[0]] == DOS_END_OF_FILE);
  }

  private void report() {
    job.advance(tokenizer.offset() - reported);
    reported = tokenizer.offset();
  }

  private void tidy(RowBuffer row) {
    tokenizer.unescape();
    for (int field = 0; field < row.count; field++) {
      int start = row.starts[field];
      if ((row.marks[field] & CellFlags.NON_ASCII) != 0) {
        checkEncoding(row, field);
      }
      if (row.bytes[start] == '\''
          && body.dropGuards()
          && FormulaGuard.isGuarded(row.bytes, start, row.ends[field])) {
        row.starts[field]++;
        row.marks[field] = CellFlags.of(row.bytes, start + 1, row.ends[field]);
        notes.add(Note.GUARDS_DROPPED, 1);
      }
    }
  }

  private void checkEncoding(RowBuffer row, int field) {
    if (undecoded.array() != row.bytes) {
      undecoded = ByteBuffer.wrap(row.bytes);
    }
    undecoded.limit(row.ends[field]).position(row.starts[field]);
    CoderResult result;
    do {
      result = decoder.decode(undecoded, decoded.clear(), true);
    } while (result.isOverflow());
    if (result.isError()) {
      throw TextFile.notEncodedIn(UTF_8, body.file().name() + ":" + row.line);
    }
  }

  private void checkWidth(RowBuffer row) {
    boolean surplus = row.count > body.width();
    for (int field = body.named(); field < row.count; field++) {
      surplus |= row.isFilled(field);
    }
    if (surplus) {
      throw FileProblems.at(
          body.file().name() + ":" + row.line,
          "the row has "
              + Wording.count(row.count, "cell")
              + ", but the header has "
              + body.named(),
          "put a cell that holds the separator in double quotes; if the header or the separator was"
              + " mistaken, give header_row: or separator:");
    } else if (row.count < body.named()) {
      notes.add(Note.SHORT_ROWS, 1);
    }
  }

  static TenonException explain(String name, IOException failure) {
    if (!(failure instanceof CsvTokenizer.Malformed malformed)) {
      return FileProblems.cannotRead(name, failure);
    }
    String place = name + ":" + malformed.line;
    return switch (malformed.fault) {
      case OPEN_QUOTE ->
          FileProblems.at(
              place,
              "a quote opens a cell here, and no quote closes it at the cell's end",
              "close the quote; within quotes, write a quote twice");
      case TOO_LONG ->
          ReadLimits.rowTooLong(place).exception("look for a quote on that line that never closes");
      case TOO_WIDE -> ReadLimits.tooManyColumns(place);
    };
  }

  CsvTokenizer tokenizer() {
    return tokenizer;
  }

  /** The marks of all the fields so far. */
  int marks() {
    return marks;
  }

  @Override
  public NoteCounts notes() {
    return notes;
  }

  @Override
  public void close() {
    FileProblems.close(channel, body.file().name());
  }
}
