package dev.tenon.engine.streaming;

import dev.tenon.format.grid.ScanJob;
import dev.tenon.plan.StreamingJoin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The side of a streaming join that is held in memory: its rows, and the indexes that find them.
 */
final class BuildSide {
  final PackedRows entries;
  final KeyHashTable index;
  final @Nullable AsOfIndex byTime;
  final long blankKeys;

  /** Keeps reads that only warm the cache from being optimised away. */
  long prefetched;

  BuildSide(StreamingJoin join, List<RecordReader.Piece> pieces, ScanJob job) {
    boolean timed = join.reference().time() != null;
    PackedRows packed = new PackedRows(pieces.size());
    List<PackedRows.Loaded> loaded =
        job.map(
            pieces.size(),
            piece -> {
              job.advance(pieces.get(piece).bytes());
              try (RecordReader reader = new RecordReader(join.reference(), pieces.get(piece))) {
                return packed.load(piece, reader, timed);
              }
            });
    entries = packed;
    blankKeys = loaded.stream().mapToLong(PackedRows.Loaded::blankKeys).sum();
    int rows = loaded.stream().mapToInt(PackedRows.Loaded::count).sum();
    index = new KeyHashTable(entries, rows, join.foldsCase());
    int[] groups = new int[rows];
    int groupCount = 0;
    int row = 0;
    long[] scratch = new long[ProbeBatch.SIZE];
    for (PackedRows.Loaded piece : loaded) {
      for (int entry = 0; entry < piece.count(); entry++) {
        if (entry % ProbeBatch.SIZE == 0) {
          int end = Math.min(piece.count(), entry + ProbeBatch.SIZE);
          prefetched += index.prefetch(piece.hashes(), entry, end, scratch);
        }
        long address = piece.address(entry);
        long first = index.add(address, piece.hashes()[entry]);
        if (first == address) {
          entries.setGroup(address, groupCount++);
        } else if (!timed) {
          // A repeated key may multiply rows, or hold two values.
          throw new FallBackToEngine();
        }
        groups[row++] = entries.group(first);
      }
    }
    byTime = timed ? new AsOfIndex(loaded, groups, groupCount) : null;
  }

  /** The rows whose key a streamed row had. */
  long matchedRows() {
    AsOfIndex line = byTime;
    return line == null
        ? index.matched().count()
        : index.matched().map(first -> line.size(entries.group(first))).sum();
  }
}
