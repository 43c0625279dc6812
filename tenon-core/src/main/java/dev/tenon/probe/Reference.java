package dev.tenon.probe;

import dev.tenon.plan.Probe;
import dev.tenon.table.grid.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The side of a probe that is held in memory. */
final class Reference {
  final Entries entries;
  final KeyIndex index;
  final @Nullable Timeline timeline;
  final long blankKeys;

  /** Keeps reads that only warm the cache from being optimised away. */
  long warmth;

  Reference(Probe probe, List<RecordReader.Piece> pieces, Job job) {
    boolean timed = probe.reference().time() != null;
    Entries packed = new Entries(pieces.size());
    List<Entries.Loaded> loaded =
        job.map(
            pieces.size(),
            piece -> {
              job.advance(pieces.get(piece).bytes());
              try (RecordReader reader = new RecordReader(probe.reference(), pieces.get(piece))) {
                return packed.load(piece, reader, timed);
              }
            });
    entries = packed;
    blankKeys = loaded.stream().mapToLong(Entries.Loaded::blankKeys).sum();
    int rows = loaded.stream().mapToInt(Entries.Loaded::count).sum();
    index = new KeyIndex(entries, rows, probe.foldsCase());
    int[] groups = new int[rows];
    int groupCount = 0;
    int row = 0;
    long[] scratch = new long[Batch.SIZE];
    for (Entries.Loaded piece : loaded) {
      for (int entry = 0; entry < piece.count(); entry++) {
        if (entry % Batch.SIZE == 0) {
          warmth +=
              index.warm(
                  piece.hashes(), entry, Math.min(piece.count(), entry + Batch.SIZE), scratch);
        }
        long address = piece.address(entry);
        long first = index.add(address, piece.hashes()[entry]);
        if (first == address) {
          entries.setGroup(address, groupCount++);
        } else if (!timed) {
          // A repeated key may multiply rows, or hold two values.
          throw new GiveWay();
        }
        groups[row++] = entries.group(first);
      }
    }
    timeline = timed ? new Timeline(loaded, groups, groupCount) : null;
  }

  /** The rows whose key was asked for. */
  long matchedRows() {
    Timeline line = timeline;
    return line == null
        ? index.asked().count()
        : index.asked().map(first -> line.size(entries.group(first))).sum();
  }
}
