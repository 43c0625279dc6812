package dev.tenon.table.grid;

import dev.tenon.table.cell.Row;
import org.jspecify.annotations.Nullable;

/** A stream of rows. A fault in the file is thrown as a problem that names its place. */
public interface Rows extends AutoCloseable {

  /** The next row, which lasts until this is called again; null after the last. */
  @Nullable Row next();

  /** What has been passed over or reinterpreted so far. */
  Notes notes();

  @Override
  void close();
}
