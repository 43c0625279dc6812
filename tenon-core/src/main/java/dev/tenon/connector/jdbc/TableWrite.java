package dev.tenon.connector.jdbc;

import dev.tenon.connector.Connector;
import dev.tenon.engine.Workspace;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.option.WriteOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step's rows on their way into a table. */
final class TableWrite implements Connector.Writing {
  private final TargetTable destination;
  private final DatabaseTransaction transaction;
  private final Workspace workspace;
  private @Nullable Path rowsFile;

  TableWrite(TargetTable destination, DatabaseTransaction transaction, Workspace workspace) {
    this.destination = destination;
    this.transaction = transaction;
    this.workspace = workspace;
    transaction.expect(destination);
  }

  TargetTable destination() {
    return destination;
  }

  @Override
  public Path rowsFile() {
    if (rowsFile == null) {
      rowsFile = workspace.newFile("csv");
    }
    return rowsFile;
  }

  @Override
  public List<String> finish(long rows) {
    try {
      List<String> notes = write(transaction.session(), rows);
      transaction.filled(destination);
      return notes;
    } catch (SQLException e) {
      throw transaction.database().fault("write " + destination.location(), e);
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
  }

  private List<String> write(DatabaseSession session, long rows) throws SQLException, IOException {
    TableName table = destination.table();
    List<String> notes = List.of();
    if (!destination.exists()) {
      NewTable made = NewTable.of(session, destination, rowsFile(), job("measuring "));
      table = transaction.create(table, made.definition());
      notes = made.notes();
    }
    ColumnMapping mapping =
        ColumnMapping.of(session, table, destination.columns(), destination.options());
    if (!destination.exists() || destination.options().mode() != WriteOptions.Mode.UPSERT) {
      load(session.dialect().loader(session, table.sql(session), mapping.filled()), mapping, false);
      return notes;
    }
    session.dialect().lock(session, table.sql(session));
    TableUpsert upsert =
        session.dialect().upsert(session, table.sql(session), mapping.filled(), mapping.keys());
    load(upsert.open(), mapping, true);
    long replaced = upsert.apply(rows, destination.location());
    String added = Wording.number(rows - replaced);
    return List.of(Wording.count(replaced, "row") + " replaced, and " + added + " added");
  }

  private void load(RowLoader loader, ColumnMapping mapping, boolean numbered)
      throws SQLException, IOException {
    ColumnFit[] fits = mapping.fits().toArray(ColumnFit[]::new);
    try (loader;
        EngineCsvRecords records = new EngineCsvRecords(rowsFile(), job("writing "))) {
      long number = 1;
      for (RowBuffer row; (row = records.next()) != null; number++) {
        for (int field = 0; field < fits.length; field++) {
          if (fits[field].isPlain(row, field)) {
            loader.cell(row.bytes, row.starts[field], row.ends[field]);
          } else {
            loader.cell(fitted(fits[field], row.text(field), number, mapping.filled().get(field)));
          }
        }
        if (numbered) {
          loader.cell(Long.toString(number));
        }
        loader.endRow();
      }
      loader.finish();
    }
  }

  private @Nullable String fitted(ColumnFit fit, String text, long row, SqlColumn column) {
    try {
      return fit.fit(text);
    } catch (ColumnFit.CellRefused e) {
      String cell = "in row " + Wording.number(row) + ", " + Wording.printable(column.name());
      throw Problem.of(
              "cannot write " + destination.location() + ": " + cell + " " + e.getMessage())
          .exception(e.hint);
    }
  }

  private ScanJob job(String verb) throws IOException {
    return new ScanJob(workspace, verb + destination.location(), Files.size(rowsFile()));
  }

  @Override
  public void commit() {
    transaction.commit();
  }
}
