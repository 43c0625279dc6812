package dev.tenon.store;

import dev.tenon.engine.Sink;
import dev.tenon.engine.Workspace;
import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.engine.sql.DuckDbScans;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.plan.RowOrigin;
import dev.tenon.plan.StoredPart;
import dev.tenon.value.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Rows on their way into the store. No reader sees them until the last step commits.
 *
 * <pre>
 * the engine writes rowsFile -> finish -> moveIn (to segments/) -> record (in the catalog)
 * </pre>
 */
public final class StagedTable implements Sink {
  private final Store store;
  private final Workspace workspace;
  private final List<Column> columns;
  private final @Nullable StoredTable old;
  private final boolean append;
  private final Path rowsFile;
  private final String file = UUID.randomUUID() + ".parquet";
  private long rows;
  private boolean changes;
  private Compaction compaction = Compaction.NONE;

  /**
   * Starts with no rows.
   *
   * @param append whether they go after the old rows, and not in their place
   */
  public StagedTable(
      Store store,
      Workspace workspace,
      List<Column> columns,
      @Nullable StoredTable old,
      boolean append) {
    this.store = store;
    this.workspace = workspace;
    this.columns = columns;
    this.old = old;
    this.append = append;
    rowsFile = workspace.newFile("parquet");
  }

  @Override
  public Path rowsFile() {
    return rowsFile;
  }

  @Override
  public List<String> finish(long count) {
    rows = count;
    changes = old == null || (append ? count > 0 : !isSameAs(old));
    return List.of();
  }

  public boolean changes() {
    return changes;
  }

  /** How many the table will have. */
  public long totalRows() {
    return rows + (append && old != null ? old.rows() : 0);
  }

  private StoredPart newRows() {
    return new StoredPart(rowsFile, columns.size(), rows, false);
  }

  private boolean isSameAs(StoredTable other) {
    if (other.rows() != rows || !visibleSchema(other.columns()).equals(visibleSchema(columns))) {
      return false;
    } else if (rows == 0) {
      return true;
    }
    int width = columns.size();
    String differing =
        "SELECT 1 FROM ("
            + DuckDbScans.ofStored(other.open(store, "the last version").stored(), width)
            + ") AS before POSITIONAL JOIN ("
            + DuckDbScans.ofStored(List.of(newRows()), width)
            + ") AS after WHERE before IS DISTINCT FROM after LIMIT 1";
    try (DuckDb engine = new DuckDb(workspace)) {
      return engine.query("comparing with the last version", differing).isEmpty();
    }
  }

  /** What a user can see of the columns. */
  private List<String> visibleSchema(List<Column> all) {
    return all.stream()
        .map(
            column ->
                column.name()
                    + (rows == 0 ? "" : " " + column.type().kind() + " " + column.type().zone()))
        .toList();
  }

  /**
   * Moves the file into the store, with any segments that are due to be merged into it. If it is
   * never recorded, the next prune deletes it.
   */
  public void moveIn() {
    if (changes && rows > 0) {
      if (append && old != null) {
        compaction = Compaction.of(Segment.chainOf(store, old), rows);
      }
      Path finished = compaction.merge(newRows(), workspace);
      Path target = store.folder().resolve(StoredSource.FOLDER).resolve(file);
      try {
        Files.createDirectories(target.resolveSibling(".").normalize());
        Files.move(finished, target);
        DurableFiles.sync(target);
      } catch (IOException e) {
        throw FileProblems.cannotWrite("the store " + store.folder(), e);
      }
    }
  }

  /**
   * Adds the segment to the catalog, inside the store's transaction, and gives the resulting table.
   */
  public StoredTable record(List<RowOrigin> origins) {
    if (!changes && old != null) {
      return old;
    } else if (rows == 0) {
      return StoredTable.empty(columns);
    }
    Long previous = append && old != null ? old.lastSegment() : null;
    List<RowOrigin> all = new ArrayList<>();
    if (!compaction.segments().isEmpty()) {
      previous = compaction.segments().get(0).previous();
      compaction.segments().forEach(merged -> all.addAll(merged.origins()));
    }
    all.addAll(store.secrets().hide(origins));
    long segment =
        store
            .catalog()
            .number(
                "INSERT INTO segments (previous, file, width, row_count, origins) VALUES (?, ?, ?, ?, ?) RETURNING id",
                previous,
                file,
                columns.size(),
                compaction.rows() + rows,
                CatalogJson.ofOrigins(all));
    store.noteNewSegment(segment);
    if (old != null) {
      compaction.redirectVersions(store.catalog(), old, segment);
    }
    return new StoredTable(columns, totalRows(), segment);
  }
}
