package dev.tenon.connector.jdbc;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads rows in JDBC's batches. */
final class BatchLoader implements RowLoader {
  static final int MOST_ROWS = 1000;
  static final int MOST_CHARACTERS = 1 << 20;

  private final SqlDialect dialect;
  private final List<SqlColumn> columns;
  private final PreparedStatement statement;
  private int column;
  private int rows;
  private long taken;
  private long characters;

  BatchLoader(DatabaseSession session, String insertInto, List<SqlColumn> columns)
      throws SQLException {
    this.dialect = session.dialect();
    this.columns = columns;
    statement = session.connection().prepareStatement(insertion(session, insertInto, columns, 1));
  }

  static String insertion(
      DatabaseSession session, String insertInto, List<SqlColumn> columns, int rows)
      throws SQLException {
    String row = "(" + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")";
    String values = String.join(", ", Collections.nCopies(rows, row));
    return insertInto
        + " ("
        + session.quotedNames(columns)
        + ")"
        + session.dialect().insertOptions()
        + " VALUES "
        + values;
  }

  @Override
  public void cell(@Nullable String text) throws SQLException {
    SqlType type = columns.get(column++).type();
    statement.setObject(column, text == null ? null : dialect.bound(text, type));
    characters += text == null ? 0 : text.length();
  }

  @Override
  public void endRow() throws SQLException {
    statement.addBatch();
    column = 0;
    if (++rows == MOST_ROWS || characters > MOST_CHARACTERS) {
      finish();
    }
  }

  @Override
  public long finish() throws SQLException {
    if (rows > 0) {
      for (int count : statement.executeBatch()) {
        taken += count == 0 ? 0 : 1;
      }
    }
    rows = 0;
    characters = 0;
    return taken;
  }

  @Override
  public void close() throws SQLException {
    statement.close();
  }
}
