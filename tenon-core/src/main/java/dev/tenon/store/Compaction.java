package dev.tenon.store;

import dev.tenon.engine.Workspace;
import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.engine.sql.DuckDbScans;
import dev.tenon.plan.StoredPart;
import java.nio.file.Path;
import java.util.List;

/**
 * The last segments of a table, which an append rewrites into one file with its own rows.
 *
 * <p>A segment is merged with all that follow it once they hold three times its rows. So the number
 * of files, and of times that a row is rewritten, grow with the logarithm of the appends:
 *
 * <pre>
 * appends of one row   3: 1 1 1    4: 4    7: 4 1 1 1    8: 4 4    16: 16
 * </pre>
 *
 * <p>The versions that ended in those segments then end in the new one, and have its first rows.
 * The old segments stay, for those who are reading them, until {@link Pruning} frees them.
 */
record Compaction(List<Segment> segments) {
  static final Compaction NONE = new Compaction(List.of());

  private static final int RATIO = 3;

  /** Merging so many rows would not make them quicker to read, and would hold up a stream. */
  private static final long LARGE_ROWS = 250_000;

  /** Chooses the segments to merge with so many new rows. */
  static Compaction of(List<Segment> chain, long newRows) {
    int end = chain.size();
    // After a rollback, the last file may have further rows, which new ones must not follow.
    int first = end > 0 && chain.get(end - 1).part().partial() ? end - 1 : end;
    long rowsAfter = newRows;
    for (int at = end - 1; at >= 0 && newRows < LARGE_ROWS; at--) {
      long rows = chain.get(at).part().rows();
      if (rows >= LARGE_ROWS) {
        break;
      } else if (end - at >= RATIO && rowsAfter >= RATIO * rows) {
        first = at;
      }
      rowsAfter += rows;
    }
    return new Compaction(chain.subList(first, end));
  }

  long rows() {
    return segments.stream().mapToLong(segment -> segment.part().rows()).sum();
  }

  /** Gives a scratch file with the segments' rows, followed by the new ones. */
  Path merge(StoredPart added, Workspace workspace) {
    if (segments.isEmpty()) {
      return added.path();
    }
    List<StoredPart> earlier =
        segments.stream().map(segment -> segment.toRead("an earlier run")).toList();
    Path merged = workspace.newFile("parquet");
    try (DuckDb engine = new DuckDb(workspace)) {
      engine.query(
          "compacting",
          "COPY ((%s) UNION ALL (%s)) TO %s (FORMAT parquet, USE_TMP_FILE false)"
              .formatted(
                  DuckDbScans.ofStored(earlier, added.width()),
                  DuckDbScans.ofStored(List.of(added), added.width()),
                  DuckDb.literal(merged.toString())));
    }
    return merged;
  }

  /** Points the versions whose rows are all among the old table's at the merged segment. */
  void redirectVersions(StoreCatalog catalog, StoredTable old, long merged) {
    for (Segment segment : segments) {
      catalog.update(
          "UPDATE versions SET last_segment = ? WHERE last_segment = ? AND row_count <= ?",
          merged,
          segment.id(),
          old.rows());
    }
  }
}
