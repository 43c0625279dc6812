package dev.tenon.format.address;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;

/** The bytes of a file from one offset up to another. */
public final class ByteRange extends InputStream {
  private final InputStream in;
  private long left;

  public ByteRange(Address file, long start, long end) throws IOException {
    in = Channels.newInputStream(file.open().position(start));
    left = end - start;
  }

  @Override
  public int read() throws IOException {
    return left-- <= 0 ? -1 : in.read();
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int read = left <= 0 ? -1 : in.read(bytes, offset, (int) Math.min(length, left));
    left -= Math.max(0, read);
    return read;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
