package dev.tenon.engine.streaming;

import java.util.Arrays;

/**
 * The reference's rows, packed into one array for each piece of its files, so that a row is no
 * object.
 *
 * <pre>
 * entry:    | matched 1 | group 4 | key length 4 | cells length 4 | key | cells |   (in bytes)
 * address:  | piece + 1, 17 bits | offset, 27 bits |                                (never 0)
 * </pre>
 *
 * <p>The group numbers the distinct keys. Matched says that a streamed row had this key.
 */
final class PackedRows {
  static final int ADDRESS_BITS = 44;
  static final int LARGEST_PIECE = 1 << 25;
  static final int MOST_PIECES = (1 << 17) - 1;

  private static final int OFFSET_BITS = 27;
  private static final int GROUP = 1;
  private static final int KEY_LENGTH = 5;
  private static final int CELLS_LENGTH = 9;
  private static final int HEAD = 13;

  private final byte[][] pieces;

  /** What reading a piece leaves besides its entries, which are those with a key. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too long to box.
  record Loaded(int piece, int count, int[] offsets, int[] hashes, long[] times, long blankKeys) {

    long address(int entry) {
      return (piece + 1L) << OFFSET_BITS | offsets[entry];
    }
  }

  PackedRows(int pieceCount) {
    pieces = new byte[pieceCount + 1][];
  }

  Loaded load(int piece, RecordReader reader, boolean timed) {
    ByteBuilder packed = new ByteBuilder();
    int[] offsets = new int[64];
    int[] hashes = new int[64];
    long[] times = new long[64];
    int count = 0;
    long blankKeys = 0;
    while (reader.next()) {
      int start = packed.size;
      packed.skip(HEAD);
      if (!reader.addKey(packed)) {
        packed.size = start;
        blankKeys++;
        continue;
      }
      int keyEnd = packed.size;
      reader.addCells(packed);
      if (packed.size >= 1 << OFFSET_BITS) {
        throw new FallBackToEngine();
      }
      ByteBuilder.putInt(packed.array, start + KEY_LENGTH, keyEnd - start - HEAD);
      ByteBuilder.putInt(packed.array, start + CELLS_LENGTH, packed.size - keyEnd);
      packed.array[start] = 0;
      if (count == offsets.length) {
        offsets = Arrays.copyOf(offsets, 2 * count);
        hashes = Arrays.copyOf(hashes, 2 * count);
        times = timed ? Arrays.copyOf(times, 2 * count) : times;
      }
      if (timed) {
        times[count] = reader.time();
      }
      hashes[count] = KeyHashTable.hash(packed.array, start + HEAD, keyEnd);
      offsets[count++] = start;
    }
    pieces[piece + 1] = Arrays.copyOf(packed.array, packed.size);
    return new Loaded(
        piece,
        count,
        Arrays.copyOf(offsets, count),
        Arrays.copyOf(hashes, count),
        Arrays.copyOf(times, timed ? count : 0),
        blankKeys);
  }

  byte[] bytes(long address) {
    return pieces[(int) (address >>> OFFSET_BITS)];
  }

  private static int offset(long address) {
    return (int) address & ((1 << OFFSET_BITS) - 1);
  }

  int keyStart(long address) {
    return offset(address) + HEAD;
  }

  int keyLength(long address) {
    return ByteBuilder.intAt(bytes(address), offset(address) + KEY_LENGTH);
  }

  void addCells(long address, ByteBuilder out) {
    byte[] bytes = bytes(address);
    int start = keyStart(address) + keyLength(address);
    out.add(bytes, start, start + ByteBuilder.intAt(bytes, offset(address) + CELLS_LENGTH));
  }

  int group(long address) {
    return ByteBuilder.intAt(bytes(address), offset(address) + GROUP);
  }

  void setGroup(long address, int group) {
    ByteBuilder.putInt(bytes(address), offset(address) + GROUP, group);
  }

  boolean wasMatched(long address) {
    return bytes(address)[offset(address)] != 0;
  }

  /** Threads may race here, but all write the same. */
  void markMatched(long address) {
    if (!wasMatched(address)) {
      bytes(address)[offset(address)] = 1;
    }
  }
}
