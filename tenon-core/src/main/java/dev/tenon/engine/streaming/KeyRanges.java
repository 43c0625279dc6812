package dev.tenon.engine.streaming;

import dev.tenon.value.spelling.Utf8Bytes;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Ranges of keys that hold about the same number of rows, chosen from a sample. */
final class KeyRanges {
  private final boolean numeric;
  private final int count;
  private final byte[][] bounds;

  /** The sample holds keys as {@link #sortable} gives them. */
  KeyRanges(boolean numeric, int count, List<byte[]> sample) {
    this.numeric = numeric;
    this.count = count;
    List<byte[]> sorted = sample.stream().sorted(Arrays::compareUnsigned).toList();
    bounds =
        IntStream.range(1, sorted.isEmpty() ? 1 : count)
            .mapToObj(range -> sorted.get((int) ((long) range * sorted.size() / count)))
            .toArray(byte[][]::new);
  }

  /** Replaces a key by bytes that never sort against its first part. Keys that match stay equal. */
  static void sortable(ByteBuilder key, boolean numeric) {
    int end = 0;
    for (; key.array[end] != (byte) RecordReader.END_OF_PART; end++) {
      key.array[end] = Utf8Bytes.small(key.array[end]);
    }
    key.size = end;
    if (numeric) {
      // Adding zero makes -0 into 0.
      long bits =
          Double.doubleToLongBits(
              Double.parseDouble(new String(key.array, 0, end, StandardCharsets.US_ASCII)) + 0.0);
      long ordered = bits < 0 ? ~bits : bits | Long.MIN_VALUE;
      key.size = 0;
      for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
        key.add((int) (ordered >>> shift));
      }
    }
  }

  int count() {
    return count;
  }

  /** The range of the reader's record; blank keys are in the last. The bytes are scratch space. */
  int of(RecordReader record, ByteBuilder key) {
    key.size = 0;
    if (!record.addKey(key)) {
      return count - 1;
    }
    sortable(key, numeric);
    int low = 0;
    for (int high = bounds.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (Arrays.compareUnsigned(bounds[middle], 0, bounds[middle].length, key.array, 0, key.size)
          <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
