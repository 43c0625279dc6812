package dev.tenon.format.csv;

import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.ReadLimits;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.layout.LayoutStops;
import dev.tenon.option.TextOptions;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.SeekableByteChannel;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The lines of a text file as they stand, whatever their quotes and separators. */
record TextLines(TextFile file) implements LayoutStops.Lines, Serializable {
  private static final CsvDialect UNCUT = CsvDialect.ONE_COLUMN.with(TextOptions.Quotes.NONE);

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public String place(long line, int field) {
    return file.name() + ":" + line;
  }

  @Override
  public Map<Long, String> text(long first, long last, ScanJob job) {
    return job.call(
        (index, there) -> {
          Map<Long, String> lines = new HashMap<>();
          try {
            forEach(first, last, row -> lines.put(row.line, row.text(0).replace("\ufeff", "")));
          } catch (IOException e) {
            // The lines only illustrate another problem, which must not be lost.
          }
          return lines;
        });
  }

  /** Gives each line from one number to another as a row of one cell. */
  void forEach(long first, long last, Consumer<RowBuffer> action) throws IOException {
    try (SeekableByteChannel channel = file.address().open()) {
      CsvTokenizer lines =
          new CsvTokenizer(channel, UNCUT, 0, Long.MAX_VALUE, 1, ReadLimits.ROW_BYTES);
      while (lines.line() <= last && lines.next()) {
        if (lines.row().line >= first) {
          action.accept(lines.row());
        }
      }
    }
  }
}
