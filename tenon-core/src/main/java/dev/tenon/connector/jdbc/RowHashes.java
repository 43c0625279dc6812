package dev.tenon.connector.jdbc;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.stream.LongStream;

/** A multiset of hashes, at eight bytes each, which can be ticked off one by one. */
final class RowHashes {
  private final long[] sorted;
  private final BitSet ticked = new BitSet();

  RowHashes(LongStream hashes) {
    sorted = hashes.toArray();
    Arrays.sort(sorted);
  }

  static RowHashes parse(String text) {
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(text));
    return new RowHashes(LongStream.generate(bytes::getLong).limit(bytes.remaining() / Long.BYTES));
  }

  String text() {
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * sorted.length);
    bytes.asLongBuffer().put(sorted);
    return Base64.getEncoder().encodeToString(bytes.array());
  }

  LongStream stream() {
    return Arrays.stream(sorted);
  }

  /** Ticks off one occurrence of the hash. False if none is left. */
  boolean tick(long hash) {
    int index = ticked.nextClearBit(bound(hash, false));
    boolean found = index < sorted.length && sorted[index] == hash;
    if (found) {
      ticked.set(index);
    }
    return found;
  }

  int unticked() {
    return sorted.length - ticked.cardinality();
  }

  int count(long hash) {
    return bound(hash, true) - bound(hash, false);
  }

  /** Where the hash's occurrences start, or end. */
  private int bound(long hash, boolean end) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < hash || (end && sorted[middle] == hash)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
