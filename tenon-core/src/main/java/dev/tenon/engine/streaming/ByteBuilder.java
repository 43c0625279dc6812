package dev.tenon.engine.streaming;

import java.util.Arrays;

/** A growing run of bytes. */
final class ByteBuilder {
  byte[] array = new byte[1 << 12];
  int size;

  void room(int more) {
    if (size + more > array.length) {
      array = Arrays.copyOf(array, Math.max(size + more, 2 * array.length));
    }
  }

  void add(int one) {
    room(1);
    array[size++] = (byte) one;
  }

  void add(byte[] from, int start, int end) {
    room(end - start);
    System.arraycopy(from, start, array, size, end - start);
    size += end - start;
  }

  /** Leaves room for numbers that are put in later. */
  void skip(int count) {
    room(count);
    size += count;
  }

  static int intAt(byte[] bytes, int at) {
    return (bytes[at] & 0xff)
        | ((bytes[at + 1] & 0xff) << 8)
        | ((bytes[at + 2] & 0xff) << 16)
        | (bytes[at + 3] << 24);
  }

  static void putInt(byte[] bytes, int at, int value) {
    for (int i = 0; i < Integer.BYTES; i++) {
      bytes[at + i] = (byte) (value >> (8 * i));
    }
  }
}
