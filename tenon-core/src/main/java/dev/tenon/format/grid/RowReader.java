package dev.tenon.format.grid;

import dev.tenon.format.cell.RowBuffer;
import org.jspecify.annotations.Nullable;

/** A stream of rows. A fault in the file is thrown as a problem that names its place. */
public interface RowReader extends AutoCloseable {

  /** The next row, which lasts until this is called again; null after the last. */
  @Nullable RowBuffer next();

  /** What has been passed over or reinterpreted so far. */
  default NoteCounts notes() {
    return new NoteCounts();
  }

  @Override
  void close();
}
