package dev.tenon.store;

import dev.tenon.connector.Sink;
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
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Rows on their way into the store: written aside, then moved in, then listed in the catalog. */
public final class StagedTable implements Sink {
  private final Store store;
  private final Workspace workspace;
  private final List<Column> columns;
  private final @Nullable StoredTable old;
  private final boolean onTop;
  private final Path rowsFile;
  private final String file = UUID.randomUUID() + ".parquet";
  private long rows;
  private boolean changes;

  /**
   * Starts with no rows.
   *
   * @param onTop whether they go after the old rows, and not in their place
   */
  public StagedTable(
      Store store,
      Workspace workspace,
      List<Column> columns,
      @Nullable StoredTable old,
      boolean onTop) {
    this.store = store;
    this.workspace = workspace;
    this.columns = columns;
    this.old = old;
    this.onTop = onTop;
    rowsFile = workspace.newFile("parquet");
  }

  @Override
  public Path rowsFile() {
    return rowsFile;
  }

  @Override
  public List<String> finish(long count) {
    rows = count;
    changes = old == null || (onTop ? count > 0 : !isSameAs(old));
    return List.of();
  }

  public boolean changes() {
    return changes;
  }

  /** How many the table will have. */
  public long totalRows() {
    return rows + (onTop && old != null ? old.rows() : 0);
  }

  private boolean isSameAs(StoredTable other) {
    if (other.rows() != rows || !outline(other.columns()).equals(outline(columns))) {
      return false;
    } else if (rows == 0) {
      return true;
    }
    int width = columns.size();
    String differing =
        "SELECT 1 FROM ("
            + DuckDbScans.ofStored(other.open(store, "the last version").stored(), width)
            + ") AS before POSITIONAL JOIN ("
            + DuckDbScans.ofStored(List.of(new StoredPart(rowsFile, width, rows)), width)
            + ") AS after WHERE before IS DISTINCT FROM after LIMIT 1";
    try (DuckDb engine = new DuckDb(workspace)) {
      return engine.query("comparing with the last version", differing).isEmpty();
    }
  }

  /** What a user can see of the columns. */
  private List<String> outline(List<Column> all) {
    return all.stream()
        .map(
            column ->
                column.name()
                    + (rows == 0 ? "" : " " + column.type().kind() + " " + column.type().zone()))
        .toList();
  }

  /** Moves the rows into the store, where they are litter until they are recorded. */
  public void moveIn() {
    if (changes && rows > 0) {
      Path target = store.folder().resolve(StoredSource.FOLDER).resolve(file);
      try {
        Files.createDirectories(target.resolveSibling(".").normalize());
        Files.move(rowsFile, target);
        DurableFiles.sync(target);
      } catch (IOException e) {
        throw FileProblems.cannotWrite("the store " + store.folder(), e);
      }
    }
  }

  /** Within the commit's transaction: gives the table as it then is. */
  public StoredTable record(List<RowOrigin> origins) {
    if (!changes && old != null) {
      return old;
    } else if (rows == 0) {
      return StoredTable.empty(columns);
    }
    long segment =
        store
            .catalog()
            .number(
                "INSERT INTO segments (previous, file, width, row_count, origins) VALUES (?, ?, ?, ?, ?) RETURNING id",
                onTop && old != null ? old.lastSegment() : null,
                file,
                columns.size(),
                rows,
                CatalogJson.ofStretches(origins));
    return new StoredTable(columns, totalRows(), segment);
  }
}
