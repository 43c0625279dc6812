package dev.tenon.engine.streaming;

import dev.tenon.plan.StreamingJoin;
import java.nio.charset.StandardCharsets;

/** Looks up the rows of one piece, a few at a time, so that their cache misses overlap. */
final class ProbeBatch {
  static final int SIZE = 128;

  private final StreamingJoin join;
  private final BuildSide reference;
  private final byte[] blanks;
  private final ByteBuilder keys = new ByteBuilder();
  private final ByteBuilder cells = new ByteBuilder();
  private final int[] keyEnds = new int[SIZE + 1];
  private final int[] cellEnds = new int[SIZE + 1];
  private final int[] hashes = new int[SIZE];
  private final int[] groups = new int[SIZE];
  private final boolean[] keyed = new boolean[SIZE];
  private final long[] times = new long[SIZE];
  private final long[] found = new long[SIZE];
  long matched;
  long blankKeys;
  long prefetched;

  ProbeBatch(StreamingJoin join, BuildSide reference) {
    this.join = join;
    this.reference = reference;
    blanks = ",".repeat(join.reference().carried().size()).getBytes(StandardCharsets.US_ASCII);
  }

  /** Adds the lines of the next few rows to the output, and says whether there may be more. */
  boolean next(RecordReader reader, ByteBuilder out) {
    int count = read(reader);
    find(count);
    if (reference.byTime != null) {
      findLatest(count, reference.byTime);
    }
    write(count, out);
    return count == SIZE;
  }

  private int read(RecordReader reader) {
    keys.size = 0;
    cells.size = 0;
    int count = 0;
    for (; count < SIZE && reader.next(); count++) {
      keyed[count] = reader.addKey(keys);
      hashes[count] = KeyHashTable.hash(keys.array, keyEnds[count], keys.size);
      keyEnds[count + 1] = keys.size;
      times[count] = reader.time();
      reader.addCells(cells);
      cellEnds[count + 1] = cells.size;
    }
    return count;
  }

  private void find(int count) {
    prefetched += reference.index.prefetch(hashes, 0, count, found);
    for (int row = 0; row < count; row++) {
      found[row] =
          keyed[row]
              ? reference.index.find(keys.array, keyEnds[row], keyEnds[row + 1], hashes[row])
              : 0;
      blankKeys += keyed[row] ? 0 : 1;
      if (found[row] != 0) {
        reference.entries.markMatched(found[row]);
      }
    }
  }

  private void findLatest(int count, AsOfIndex byTime) {
    for (int row = 0; row < count; row++) {
      groups[row] =
          found[row] == 0 || times[row] == RecordReader.NO_TIME
              ? -1
              : reference.entries.group(found[row]);
    }
    prefetched += byTime.prefetch(groups, count);
    Long reach = join.reach();
    for (int row = 0; row < count; row++) {
      long earliest = reach == null ? RecordReader.NO_TIME + 1 : times[row] - reach;
      found[row] = groups[row] < 0 ? 0 : byTime.latest(groups[row], earliest, times[row]);
    }
    for (int row = 0; row < count; row++) {
      prefetched += found[row] == 0 ? 0 : reference.entries.keyLength(found[row]);
    }
  }

  private void write(int count, ByteBuilder out) {
    for (int row = 0; row < count; row++) {
      if (found[row] == 0 && !join.keepsUnmatched()) {
        continue;
      }
      out.add(cells.array, cellEnds[row], cellEnds[row + 1]);
      if (found[row] == 0) {
        out.add(blanks, 0, blanks.length);
      } else {
        matched++;
        if (blanks.length > 0) {
          out.add(',');
          reference.entries.addCells(found[row], out);
        }
      }
      out.add('\n');
    }
  }
}
