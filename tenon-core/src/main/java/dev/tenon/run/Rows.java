package dev.tenon.run;

import dev.tenon.format.csv.EngineOutputFile;
import dev.tenon.ledger.Ledger;
import dev.tenon.value.Column;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** The rows of one step, in a scratch file that lasts until this is closed. */
public final class Rows implements AutoCloseable {
  private final Runnable cleanUp;
  private final Path file;
  private final List<Column> columns;
  private final long total;
  private final Ledger ledger;

  Rows(Runnable cleanUp, Path file, List<Column> columns, long total, Ledger ledger) {
    this.cleanUp = cleanUp;
    this.file = file;
    this.columns = columns;
    this.total = total;
    this.ledger = ledger;
  }

  public List<Column> columns() {
    return columns;
  }

  /** How many rows the step has, whatever the limit. */
  public long total() {
    return total;
  }

  /** Of the steps that had to run. */
  public Ledger ledger() {
    return ledger;
  }

  /** The first rows, each cell as it would be written; a blank is empty. */
  public List<List<String>> head(int rows) {
    return EngineOutputFile.head(file, rows);
  }

  /** Prints the rows as CSV, as a {@code write} step would. */
  public void print(OutputStream out) {
    EngineOutputFile.print(file, columns, out);
  }

  @Override
  public void close() {
    cleanUp.run();
  }
}
