package dev.tenon.format.parquet;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;

/**
 * Takes the logical type off some columns of a Parquet file, so that they are read as bytes. A file
 * ends with its footer, in Thrift's compact encoding, then the footer's length, then {@code PAR1}.
 * DuckDB has parsed the footer before this does, so it is well formed.
 */
final class ParquetFooter {
  private static final int SCHEMA = 2;

  /** A schema element's converted type, scale, precision and logical type. */
  private static final Set<Integer> ANNOTATIONS = Set.of(6, 7, 8, 10);

  private static final int STOP = 0;
  private static final int TRUE = 1;
  private static final int FALSE = 2;
  private static final int BYTE = 3;
  private static final int DOUBLE = 7;
  private static final int BINARY = 8;
  private static final int LIST = 9;
  private static final int STRUCT = 12;

  private final ByteBuffer in;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private ParquetFooter(ByteBuffer in) {
    this.in = in;
  }

  /** Changes the file in place. The elements are positions in its schema, the root being 0. */
  static void removeAnnotations(Path path, Set<Integer> elements) throws IOException {
    try (FileChannel file = FileChannel.open(path, READ, WRITE)) {
      ByteBuffer tail = read(file, file.size() - 8, 8).order(ByteOrder.LITTLE_ENDIAN);
      long start = file.size() - 8 - tail.getInt(0);
      byte[] footer = new ParquetFooter(read(file, start, tail.getInt(0))).without(elements);
      ByteBuffer end = ByteBuffer.allocate(footer.length + 8);
      end.put(footer).put(tail.putInt(0, footer.length)).flip();
      file.truncate(start).position(start);
      while (end.hasRemaining()) {
        file.write(end);
      }
    }
  }

  private static ByteBuffer read(FileChannel file, long start, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (file.read(bytes, start + bytes.position()) < 0) {
        throw new IOException("it ends too soon");
      }
    }
    return bytes.flip();
  }

  @SuppressWarnings("ByteBufferBackingArray") // The buffer is a whole array of its own.
  private byte[] without(Set<Integer> elements) {
    int header = in.get();
    for (int id = fieldId(header, 0); id != SCHEMA; id = fieldId(header, id)) {
      skip(header & 0xf);
      header = in.get();
    }
    int count = listSize(in.get());
    out.write(in.array(), 0, in.position());
    for (int element = 0; element < count; element++) {
      copyElement(elements.contains(element) ? ANNOTATIONS : Set.of());
    }
    out.write(in.array(), in.position(), in.remaining());
    return out.toByteArray();
  }

  @SuppressWarnings("ByteBufferBackingArray")
  private void copyElement(Set<Integer> dropped) {
    for (int id = 0, header; (header = in.get()) != STOP; ) {
      id = fieldId(header, id);
      int start = in.position();
      skip(header & 0xf);
      if (!dropped.contains(id)) {
        // The long form of a header, which does not depend on the field before. Ids are small.
        out.write(header & 0xf);
        out.write(id << 1);
        out.write(in.array(), start, in.position() - start);
      }
    }
    out.write(STOP);
  }

  private int fieldId(int header, int previous) {
    int step = (header >> 4) & 0xf;
    return step == 0 ? (int) (varint() >> 1) : previous + step;
  }

  private int listSize(int header) {
    int size = (header >> 4) & 0xf;
    return size == 0xf ? (int) varint() : size;
  }

  private void skip(int type) {
    switch (type) {
      case TRUE, FALSE -> {}
      case BYTE -> in.get();
      case DOUBLE -> in.getDouble();
      case BINARY -> {
        int length = (int) varint();
        in.position(in.position() + length);
      }
      case LIST -> {
        int header = in.get();
        for (int left = listSize(header); left > 0; left--) {
          skip(Math.max(BYTE, header & 0xf));
        }
      }
      case STRUCT -> {
        for (int id = 0, header; (header = in.get()) != STOP; ) {
          id = fieldId(header, id);
          skip(header & 0xf);
        }
      }
      default -> varint();
    }
  }

  private long varint() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
