package dev.tenon.format.csv;

import dev.tenon.format.grid.ClusterWorkers;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ScanJob;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;

/** Where to part a text file into chunks that are read side by side. */
public final class ChunkBoundaries {
  private static final long SMALLEST = 4 << 20;
  private static final int MOST = 256;
  private static final int MOST_ON_CLUSTER = 4096;

  private ChunkBoundaries() {}

  /**
   * Offsets just after a line feed, between the start and the file's size, which are both given.
   */
  public static List<Long> of(TextFile file, long start, int width, ScanJob job) {
    ClusterWorkers workers = job.workers();
    // A survey takes room for each column, so a wide file gets fewer.
    int most = Math.min(workers == null ? MOST : MOST_ON_CLUSTER, 100_000 / width);
    if (workers == null) {
      return find(file, start, SMALLEST, most);
    }
    long smallest = workers.chunkBytes();
    return job.call((index, there) -> find(file, start, smallest, most));
  }

  private static List<Long> find(TextFile file, long start, long smallest, int most) {
    try (SeekableByteChannel channel = file.address().open()) {
      long size = channel.size();
      long step = Math.max(smallest, size / most);
      List<Long> cuts = new ArrayList<>(List.of(start));
      for (long at = start + step; at < size; at += step) {
        ByteBuffer probe = ByteBuffer.allocate(1 << 16);
        int read = channel.position(at).read(probe);
        int index = 0;
        // Never after an empty row, which the next chunk must see.
        for (boolean filled = false;
            index < read && !(filled && probe.get(index) == '\n');
            index++) {
          filled |= probe.get(index) < 0 || Character.isLetterOrDigit(probe.get(index));
        }
        if (index < read && at + index + 1 < size) {
          cuts.add(at + index + 1);
        }
      }
      cuts.add(size);
      return cuts;
    } catch (IOException e) {
      throw FileProblems.cannotRead(file.name(), e);
    }
  }
}
