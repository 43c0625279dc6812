package dev.tenon.connector.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Loads rows into one table in bulk, inside the session's transaction. Give each cell of a row,
 * then {@link #endRow}, and after the last row {@link #finish}. Closing without that abandons the
 * rows not yet sent.
 */
interface RowLoader extends AutoCloseable {

  /** Adds the next cell of the row; null stands for NULL. */
  void cell(@Nullable String text) throws SQLException;

  /** Likewise, in UTF-8. */
  default void cell(byte[] bytes, int start, int end) throws SQLException {
    cell(new String(bytes, start, end - start, UTF_8));
  }

  void endRow() throws SQLException;

  /** Sends what is left, and gives the number of rows that the database says it took in all. */
  long finish() throws SQLException;

  @Override
  void close() throws SQLException;
}
