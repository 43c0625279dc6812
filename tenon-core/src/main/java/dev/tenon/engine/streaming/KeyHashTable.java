package dev.tenon.engine.streaming;

import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * A hash table from a key to the first entry that has it. A slot is part of a hash and an address.
 *
 * <p>Keys are compared as bytes, not folded. Those that differ only in ASCII case hash alike, so
 * that "ab1" is sure to meet "AB1" here, and the engine can take over.
 */
final class KeyHashTable {
  private static final long ADDRESS = (1L << PackedRows.ADDRESS_BITS) - 1;

  /** Keys that collide this often were made to; the engine hashes otherwise. */
  private static final int LONGEST_SEARCH = 2000;

  private final PackedRows entries;
  private final boolean foldsCase;
  private final long[] slots;
  private final int shift;

  KeyHashTable(PackedRows entries, long capacity, boolean foldsCase) {
    this.entries = entries;
    this.foldsCase = foldsCase;
    int bits = Long.SIZE - Long.numberOfLeadingZeros(capacity + capacity / 2 + 1);
    slots = new long[1 << bits];
    shift = Integer.SIZE - bits;
  }

  /** The same for keys that differ only in ASCII case. */
  static int hash(byte[] bytes, int start, int end) {
    long hash = 0;
    for (int at = start; at < end; at++) {
      hash = hash * 257 + (bytes[at] | 0x20);
    }
    hash *= 0x9E3779B97F4A7C15L;
    return (int) (((hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
  }

  /** Gives the first entry with this one's key, which is this one if the key is new. */
  long add(long address, int hash) {
    int start = entries.keyStart(address);
    int slot = search(entries.bytes(address), start, start + entries.keyLength(address), hash);
    if (slots[slot] == 0) {
      slots[slot] = tag(hash) | address;
    }
    return slots[slot] & ADDRESS;
  }

  /** The address, or 0. */
  long find(byte[] key, int start, int end, int hash) {
    return slots[search(key, start, end, hash)] & ADDRESS;
  }

  /**
   * Reads what searches for these hashes will read. Here the reads do not wait for each other, as
   * they would there, so that their cache misses overlap.
   */
  long prefetch(int[] hashes, int from, int to, long[] scratch) {
    for (int i = from; i < to; i++) {
      scratch[i - from] = slots[hashes[i] >>> shift] & ADDRESS;
    }
    long sum = 0;
    for (int i = 0; i < to - from; i++) {
      sum += scratch[i] == 0 ? 0 : entries.keyLength(scratch[i]);
    }
    return sum;
  }

  /** The first entry of each key that a streamed row had. */
  LongStream matched() {
    return Arrays.stream(slots)
        .map(slot -> slot & ADDRESS)
        .filter(address -> address != 0 && entries.wasMatched(address));
  }

  private int search(byte[] key, int start, int end, int hash) {
    int slot = hash >>> shift;
    for (int tried = 0; slots[slot] != 0; tried++) {
      if ((slots[slot] & ~ADDRESS) == tag(hash)
          && isKeyOf(slots[slot] & ADDRESS, key, start, end)) {
        break;
      }
      if (tried == LONGEST_SEARCH) {
        throw new FallBackToEngine();
      }
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private static long tag(int hash) {
    return (long) hash << PackedRows.ADDRESS_BITS;
  }

  private boolean isKeyOf(long address, byte[] key, int start, int end) {
    if (entries.keyLength(address) != end - start) {
      return false;
    }
    byte[] bytes = entries.bytes(address);
    int other = entries.keyStart(address);
    int differences = 0;
    for (int at = start; at < end; at++) {
      differences |= key[at] ^ bytes[other++];
    }
    if (foldsCase && differences == 0x20) {
      // Perhaps one key in two spellings, which is counted as loose or stops the step.
      throw new FallBackToEngine();
    }
    return differences == 0;
  }
}
