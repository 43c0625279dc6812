package dev.tenon.connector.jdbc;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.stream.IntStream;

/**
 * A summary of any number of row hashes, in a fixed space. The hashes are dealt into buckets, and
 * each bucket keeps their count and their sum, so their order does not matter.
 *
 * <p>A row that leaves lowers its bucket's count. A row that comes raises the count or, if another
 * left that bucket, changes the sum. It is hidden only if two or more left the same bucket.
 */
final class RowChecksums {
  private static final int BUCKETS = 1 << 16;

  private final long[] counts = new long[BUCKETS];
  private final long[] sums = new long[BUCKETS];

  static RowChecksums parse(String text) {
    RowChecksums parsed = new RowChecksums();
    ByteBuffer.wrap(Base64.getDecoder().decode(text))
        .asLongBuffer()
        .get(parsed.counts)
        .get(parsed.sums);
    return parsed;
  }

  String text() {
    ByteBuffer bytes = ByteBuffer.allocate(2 * Long.BYTES * BUCKETS);
    bytes.asLongBuffer().put(counts).put(sums);
    return Base64.getEncoder().encodeToString(bytes.array());
  }

  void add(long hash) {
    int bucket = Math.floorMod(hash, BUCKETS);
    counts[bucket]++;
    sums[bucket] += hash;
  }

  /** True only if it holds a row that the earlier summary did not. */
  boolean hasGainedSince(RowChecksums earlier) {
    return IntStream.range(0, BUCKETS)
        .anyMatch(each -> counts[each] >= earlier.counts[each] && sums[each] != earlier.sums[each]);
  }
}
