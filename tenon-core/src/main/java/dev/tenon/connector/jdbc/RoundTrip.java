package dev.tenon.connector.jdbc;

import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Finds the values that a column would change, whatever its type: they are put in a temporary table
 * with a column of that type, read as a {@code read} would read them, and compared.
 */
final class RoundTrip {
  private static final int MOST_VALUES = 10_000;

  private final DatabaseSession session;
  private final SqlColumn column;
  private final String location;
  private final ScratchTable scratch;

  /** The values not yet tried, each with the first row that holds it. */
  private final Map<String, Long> waiting = new LinkedHashMap<>();

  private long characters;

  RoundTrip(DatabaseSession session, TableName table, SqlColumn column, String location)
      throws SQLException {
    this.session = session;
    this.column = column;
    this.location = location;
    scratch = ScratchTable.like(session, table.sql(session), List.of(column), List.of());
  }

  void add(String value, long row) throws SQLException {
    if (waiting.putIfAbsent(value, row) == null) {
      characters += value.length();
    }
    if (waiting.size() >= MOST_VALUES || characters > BatchLoader.MOST_CHARACTERS) {
      check();
    }
  }

  /** Throws if one of the values added so far comes back as another. */
  void check() throws SQLException {
    Map<Long, String> sent = new HashMap<>();
    try (RowLoader loader = scratch.loader()) {
      for (Map.Entry<String, Long> value : waiting.entrySet()) {
        sent.put(value.getValue(), value.getKey());
        loader.cell(value.getKey());
        loader.cell(value.getValue().toString());
        loader.endRow();
      }
      loader.finish();
    }
    String selected = session.dialect().selected(session.quoted(column.name()), column.type());
    session.forEach(
        BoundSql.of(
            "SELECT %s, %s FROM %s ORDER BY 1"
                .formatted(ScratchTable.ROW_NUMBER, selected, scratch.name())),
        row ->
            compare(
                row.getLong(1),
                Objects.requireNonNull(sent.get(row.getLong(1))),
                SqlValueText.of(session.dialect().cell(row, 2, column.type()))));
    session.execute("DELETE FROM " + scratch.name());
    waiting.clear();
    characters = 0;
  }

  private void compare(long row, String sent, String back) {
    if (!sent.equals(back)
        && !CanonicalValue.of(sent, column.type()).equals(CanonicalValue.of(back, column.type()))) {
      throw Problem.of(
              "cannot write %s: in row %s, %s holds %s, which would be read back as %s"
                  .formatted(
                      location,
                      Wording.number(row),
                      Wording.printable(column.name()),
                      Wording.quoted(sent),
                      Wording.quoted(back)))
          .exception(
              "if that is what you mean, spell it so with convert; if not, change the type of the table's column");
    }
  }
}
