package dev.tenon.editor;

import dev.tenon.format.csv.EngineOutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads pages of a CSV file, with a sparse index of the offsets at which rows start. */
final class RowPages {
  private static final int STRIDE = 256;
  private static final int BUFFER = 1 << 18;

  private final Path file;

  /** The offset of the line before each indexed row. For the first, that is the header. */
  private final List<Long> starts = new ArrayList<>(List.of(0L));

  private long offset;
  private long lines;
  private boolean quoted;

  RowPages(Path file) {
    this.file = file;
  }

  /** Rows count from 0, and these must be there. */
  synchronized List<List<String>> read(long first, int count) {
    if (count == 0) {
      return List.of();
    }
    int mark = (int) (first / STRIDE);
    try {
      indexUpTo(mark);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    int skipped = (int) (first % STRIDE);
    List<List<String>> rows = EngineOutputFile.from(file, starts.get(mark), skipped + count);
    return rows.subList(skipped, rows.size());
  }

  private void indexUpTo(int mark) throws IOException {
    byte[] bytes = new byte[BUFFER];
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(offset);
      for (int read; starts.size() <= mark && (read = in.read(bytes)) > 0; offset += read) {
        for (int at = 0; at < read; at++) {
          quoted ^= bytes[at] == '"';
          if (bytes[at] == '\n' && !quoted && ++lines % STRIDE == 0) {
            starts.add(offset + at + 1);
          }
        }
      }
    }
  }
}
