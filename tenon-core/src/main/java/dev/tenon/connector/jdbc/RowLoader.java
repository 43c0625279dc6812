package dev.tenon.connector.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Takes rows into one table, in bulk. */
interface RowLoader extends AutoCloseable {

  /** The next cell of the row; null is SQL's. */
  void cell(@Nullable String text) throws SQLException;

  /** Likewise, in UTF-8. */
  default void cell(byte[] bytes, int start, int end) throws SQLException {
    cell(new String(bytes, start, end - start, UTF_8));
  }

  void endRow() throws SQLException;

  /** Sends what is left. */
  void finish() throws SQLException;

  @Override
  void close() throws SQLException;
}
