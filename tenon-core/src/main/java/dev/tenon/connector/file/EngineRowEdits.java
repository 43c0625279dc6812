package dev.tenon.connector.file;

import dev.tenon.format.ExistingTable;
import dev.tenon.format.RowEdits;
import dev.tenon.format.WriteSettings;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.value.Kind;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The edits in a file that an engine wrote, laid out as {@code StepEffects.Saving} describes. */
final class EngineRowEdits implements RowEdits {
  private final EngineCsvRecords records;
  private final ExistingTable old;
  private final WriteSettings settings;
  private final ScanJob job;
  private final boolean[] changed;
  private long position = -1;
  private boolean removes;

  private @Nullable RowReader oldRows;
  private int nextPiece;
  private long oldRowsRead;
  private long line;

  EngineRowEdits(Path rowsFile, ExistingTable old, WriteSettings settings, ScanJob job)
      throws IOException {
    this.old = old;
    this.settings = settings;
    this.job = job;
    changed = new boolean[settings.columns().size()];
    records = new EngineCsvRecords(rowsFile, job);
  }

  @Override
  public @Nullable RowBuffer next() throws IOException {
    int width = changed.length;
    for (RowBuffer row; (row = records.next()) != null; ) {
      boolean isOld = row.isFilled(2 * width);
      position = isOld ? Long.parseLong(row.text(2 * width)) : -1;
      removes = row.isFilled(2 * width + 1);
      boolean any = !isOld || removes;
      for (int column = 0; column < width; column++) {
        changed[column] = !isOld || !isSame(column, row.text(column), row.text(width + column));
        any |= changed[column];
      }
      if (any) {
        findLine();
        row.count = width;
        return row;
      }
    }
    return null;
  }

  private boolean isSame(int column, String cell, String was) {
    return cell.equals(was)
        || (settings.columns().get(column).type().kind() == Kind.NUMBER
            && !cell.isEmpty()
            && !was.isEmpty()
            && new BigDecimal(cell).compareTo(new BigDecimal(was)) == 0);
  }

  private void findLine() {
    while (oldRowsRead <= position) {
      RowBuffer row = oldRows == null ? null : oldRows.next();
      if (row != null) {
        line = row.line;
        oldRowsRead++;
      } else if (nextPiece == old.body().pieces()) {
        throw FileProblems.changed(settings.name());
      } else {
        closeOldRows();
        oldRows = old.body().rows(nextPiece++, job);
      }
    }
    if (removes && settings.format().hasSheets()) {
      // Taking a row out would move the cells that formulas refer to.
      throw FileProblems.at(
          old.body().place(line, old.fields().get(0)),
          "this row has the same key as one above it, and the upsert has a row for that key",
          "delete one of them, or add a column to key:");
    }
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public boolean removes() {
    return removes;
  }

  @Override
  public boolean changes(int column) {
    return changed[column];
  }

  private void closeOldRows() {
    if (oldRows != null) {
      oldRows.close();
    }
  }

  @Override
  public void close() {
    closeOldRows();
    records.close();
  }
}
