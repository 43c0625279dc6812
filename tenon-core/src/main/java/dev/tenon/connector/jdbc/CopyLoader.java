package dev.tenon.connector.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;

/** Loads rows with PostgreSQL's COPY, in its text format, where no value can end the data early. */
final class CopyLoader implements RowLoader {
  private static final int SEND_AT = 1 << 16;

  private final CopyIn copy;
  private byte[] buffer = new byte[2 * SEND_AT];
  private int size;

  CopyLoader(CopyIn copy) {
    this.copy = copy;
  }

  @Override
  public void cell(@Nullable String text) {
    if (text == null) {
      makeRoom(3);
      buffer[size++] = '\\';
      buffer[size++] = 'N';
      buffer[size++] = '\t';
    } else {
      byte[] bytes = text.getBytes(UTF_8);
      cell(bytes, 0, bytes.length);
    }
  }

  @Override
  public void cell(byte[] bytes, int start, int end) {
    makeRoom(2 * (end - start) + 1);
    byte[] target = buffer;
    int at = size;
    for (int index = start; index < end; index++) {
      byte value = bytes[index];
      if (value == '\\' || value == '\t' || value == '\n' || value == '\r') {
        target[at++] = '\\';
        value = (byte) (value == '\t' ? 't' : value == '\n' ? 'n' : value == '\r' ? 'r' : '\\');
      }
      target[at++] = value;
    }
    target[at++] = '\t';
    size = at;
  }

  private void makeRoom(int bytes) {
    if (size + bytes > buffer.length) {
      buffer = Arrays.copyOf(buffer, size + bytes + SEND_AT);
    }
  }

  @Override
  public void endRow() throws SQLException {
    buffer[size - 1] = '\n';
    if (size >= SEND_AT) {
      copy.writeToCopy(buffer, 0, size);
      size = 0;
    }
  }

  @Override
  public long finish() throws SQLException {
    copy.writeToCopy(buffer, 0, size);
    return copy.endCopy();
  }

  @Override
  public void close() throws SQLException {
    if (copy.isActive()) {
      copy.cancelCopy();
    }
  }
}
