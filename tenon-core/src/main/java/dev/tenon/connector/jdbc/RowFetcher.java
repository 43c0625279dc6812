package dev.tenon.connector.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.connector.jdbc.SqlType.Family;
import dev.tenon.format.grid.CsvWriter;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.value.Kind;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Copies rows from a database into a CSV file in the scratch folder, holding few at a time. */
final class RowFetcher implements AutoCloseable {
  static final int ROWS_BETWEEN_REPORTS = 4096;

  private final DatabaseSession session;
  private final List<SqlColumn> columns;
  private final ScanJob job;
  private final Path file;
  private final OutputStream out;
  private final CsvWriter writer;
  private final boolean[] hasText;
  private long rows;
  private long added;

  /** MariaDB and SQLite keep booleans as numbers, and let the same column hold others. */
  static final class NotBoolean extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final int column;

    NotBoolean(int column) {
      this.column = column;
    }
  }

  RowFetcher(DatabaseSession session, List<SqlColumn> columns, ScanJob job) throws IOException {
    this.session = session;
    this.columns = columns;
    this.job = job;
    file = job.newFile();
    out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
    writer = new CsvWriter(out, ',');
    hasText = new boolean[columns.size()];
    write(IntStream.rangeClosed(1, columns.size()).mapToObj(index -> "column_" + index).toList());
  }

  /** Adds all the rows of a query that Tenon wrote. */
  void export(BoundSql query) throws SQLException, IOException {
    writer.flush();
    // COPY takes no bound values, and would not understand the driver's escape for "?".
    if (query.text().contains("?") || !session.dialect().export(session, query.text(), out, job)) {
      add(query, row -> true);
    }
  }

  /** Adds the rows that pass the test. */
  void add(BoundSql query, Predicate<List<String>> wanted) throws SQLException {
    session.forEach(
        query,
        result -> {
          if (rows++ % ROWS_BETWEEN_REPORTS == 0) {
            job.advance(0);
          }
          List<String> cells = cells(result);
          if (wanted.test(cells)) {
            write(cells);
            added++;
          }
        });
  }

  private List<String> cells(ResultSet result) throws SQLException {
    List<String> cells = new ArrayList<>(columns.size());
    for (int column = 0; column < columns.size(); column++) {
      SqlType type = columns.get(column).type();
      Object value = session.dialect().cell(result, column + 1, type);
      String text = SqlValueText.of(value);
      hasText[column] |= !text.isEmpty() && !(value instanceof Number);
      cells.add(type.family() == Family.BOOLEAN ? bool(text, column) : text);
    }
    return cells;
  }

  private static String bool(String text, int column) {
    return switch (text) {
      case "" -> text;
      case "1", "t", "true" -> "true";
      case "0", "f", "false" -> "false";
      default -> throw new NotBoolean(column);
    };
  }

  private void write(List<String> cells) {
    for (String cell : cells) {
      byte[] bytes = cell.getBytes(UTF_8);
      writer.field(bytes, 0, bytes.length);
    }
    try {
      writer.endRecord();
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
  }

  /** Whether the column's cells are to be taken as text, whatever they look like. */
  boolean isText(int column) {
    SqlType type = columns.get(column).type();
    boolean untyped = session.dialect() instanceof SqliteDialect && SqliteDialect.converts(type);
    return type.kind() == Kind.TEXT || (untyped && hasText[column]);
  }

  /** How many rows have passed the tests of {@link #add}. */
  long added() {
    return added;
  }

  Path file() {
    return file;
  }

  @Override
  public void close() throws IOException {
    try (out) {
      writer.flush();
    }
  }
}
