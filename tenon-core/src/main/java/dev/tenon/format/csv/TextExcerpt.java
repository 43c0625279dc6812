package dev.tenon.format.csv;

import dev.tenon.format.grid.ReadLimits;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.option.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The start and the end of a large text file, joined into a small one. The text between them is
 * checked against the encoding, but not parsed.
 */
public final class TextExcerpt {
  /** The characters that are taken from each end, at least. */
  private static final int BLOCK = 1 << 19;

  private TextExcerpt() {}

  /** A scratch file in the same encoding, and not packed. Null if the file is small or unsuited. */
  public static @Nullable Path of(Path file, TextFormat format, ReadOptions options, ScanJob job) {
    Charset charset = TextFile.charsetOf(options.text().encoding());
    long size = file.toFile().length();
    try (InputStream bytes = TextPatch.unpacked(file, options.location());
        Reader in = new InputStreamReader(bytes, charset.newDecoder())) {
      char[] previous = new char[BLOCK];
      char[] last = new char[BLOCK];
      String head = new String(last, 0, fill(in, last));
      long blocks = 1;
      int length;
      do {
        char[] free = previous;
        previous = last;
        last = free;
        length = fill(in, last);
        ReadLimits.checkUnpacked(options.location(), size, blocks++ * BLOCK);
        job.advance(length);
      } while (length == BLOCK);
      String start = format.rowStart(head);
      if (blocks < 4 || start == null) {
        return null;
      }
      String tail = new String(previous) + new String(last, 0, length);
      if (!head.contains(start) || !tail.contains(start)) {
        return null;
      }
      String joined =
          head.substring(0, head.lastIndexOf(start)) + tail.substring(tail.indexOf(start));
      return Files.writeString(job.newFile(), joined, charset);
    } catch (IOException e) {
      // Reading the whole file names the fault and its line.
      return null;
    }
  }

  private static int fill(Reader in, char[] block) throws IOException {
    int length = 0;
    for (int read;
        length < block.length && (read = in.read(block, length, block.length - length)) >= 0; ) {
      length += read;
    }
    return length;
  }
}
