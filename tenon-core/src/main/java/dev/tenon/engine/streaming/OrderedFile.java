package dev.tenon.engine.streaming;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tenon.value.CsvQuoting;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;

/** A file that threads fill with numbered pieces. Each waits only to learn where its piece goes. */
final class OrderedFile implements AutoCloseable {
  private static final int SLICE = 1 << 18;

  private final FileChannel channel;
  private int nextPiece;
  private long size;
  private boolean abandoned;

  OrderedFile(Path file) throws IOException {
    channel = FileChannel.open(file, CREATE, TRUNCATE_EXISTING, WRITE);
  }

  /** Before any piece. */
  synchronized void writeHeader(List<String> names) throws IOException {
    ByteBuffer line = StandardCharsets.UTF_8.encode(CsvQuoting.header(names));
    while (line.hasRemaining()) {
      size += channel.write(line);
    }
  }

  void write(int piece, ByteBuilder bytes) throws IOException {
    long offset = reserve(piece, bytes.size);
    // In slices, since the channel first copies what it is given.
    for (int done = 0; offset >= 0 && done < bytes.size; ) {
      int length = Math.min(SLICE, bytes.size - done);
      done += channel.write(ByteBuffer.wrap(bytes.array, done, length), offset + done);
    }
  }

  private synchronized long reserve(int piece, int length) {
    try {
      while (piece != nextPiece && !abandoned) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    nextPiece++;
    size += length;
    notifyAll();
    return abandoned ? -1 : size - length;
  }

  /** A piece will never come, so those after it must not wait. */
  synchronized void abandon() {
    abandoned = true;
    notifyAll();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
