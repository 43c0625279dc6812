package dev.tenon.format.csv;

import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ScanJob;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The records below the header of a CSV file that an engine wrote. An empty line is one blank. */
public final class EngineCsvRecords implements AutoCloseable {
  /** A row that was computed may be longer than any that was read. */
  static final int LONGEST = 1 << 30;

  private static final int PROGRESS_BYTES = 1 << 20;

  private final SeekableByteChannel channel;
  private final CsvTokenizer tokenizer;
  private final @Nullable ScanJob job;
  private long reported;
  private long number;

  public EngineCsvRecords(Path path, @Nullable ScanJob job) throws IOException {
    this(path, 0, job);
  }

  /** The records after the one that starts at this offset. */
  EngineCsvRecords(Path path, long start, @Nullable ScanJob job) throws IOException {
    this(FileChannel.open(path), start, job);
  }

  /** Likewise. It closes the channel. */
  public EngineCsvRecords(SeekableByteChannel channel, long start, @Nullable ScanJob job)
      throws IOException {
    this.job = job;
    this.channel = channel;
    tokenizer = new CsvTokenizer(channel, CsvDialect.COMMAS, start, Long.MAX_VALUE, 1, LONGEST);
    tokenizer.next();
  }

  public @Nullable RowBuffer next() throws IOException {
    if (job != null && offset() - reported > PROGRESS_BYTES) {
      job.advance(offset() - reported);
      reported = offset();
    }
    if (!tokenizer.next()) {
      return null;
    }
    number++;
    tokenizer.unescape();
    return tokenizer.row();
  }

  /** Says how many of the table's rows come before this file's. */
  public void numberAfter(long rows) {
    number = rows;
  }

  /** The last record's row in its table, from 1. */
  public long number() {
    return number;
  }

  long offset() {
    return tokenizer.offset();
  }

  /** The marks of all the last record's fields. */
  int marks() {
    return tokenizer.recordMarks();
  }

  /** Whether any field so far has held a line break. */
  public boolean isMultiline() {
    return (tokenizer.seen() & CsvTokenizer.QUOTED_BREAK) != 0;
  }

  public int longestRecord() {
    return tokenizer.longestRecord();
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
  }
}
