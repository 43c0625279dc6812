package dev.tenon.connector.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.connector.jdbc.SqlType.Family;
import dev.tenon.problem.Wording;
import dev.tenon.store.Fingerprints;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Loads rows, then reads the table in the same transaction and sees that each of them is there. It
 * does the job of {@link RoundTrip} in a database that is not built in, with only a {@code SELECT}.
 */
final class ReadBackLoader implements RowLoader {
  private static final Set<String> FIXED_WIDTH = Set.of("char", "nchar", "character");

  private final DatabaseSession session;
  private final String table;
  private final List<SqlColumn> columns;
  private final RowLoader loader;
  private final MessageDigest digest = Fingerprints.digest();
  private final LongStream.Builder hashes = LongStream.builder();
  private int column;

  ReadBackLoader(DatabaseSession session, String table, List<SqlColumn> columns)
      throws SQLException {
    this.session = session;
    this.table = table;
    this.columns = columns;
    loader = new BatchLoader(session, "INSERT INTO " + table, columns);
  }

  @Override
  public void cell(@Nullable String text) throws SQLException {
    loader.cell(text);
    addToHash(text == null ? "" : text, columns.get(column++).type());
  }

  @Override
  public void endRow() throws SQLException {
    loader.endRow();
    hashes.add(endHash());
    column = 0;
  }

  @Override
  public long finish() throws SQLException {
    long taken = loader.finish();
    long[] sent = hashes.build().toArray();
    long[] sorted = sent.clone();
    Arrays.sort(sorted);
    // A search for one hash always ends at the same one of its repeats.
    BitSet found = new BitSet();
    session.forEach(
        BoundSql.of("SELECT " + session.quotedNames(columns) + " FROM " + table),
        row -> {
          for (int index = 0; index < columns.size(); index++) {
            SqlType type = columns.get(index).type();
            addToHash(SqlValueText.of(session.dialect().cell(row, index + 1, type)), type);
          }
          int place = Arrays.binarySearch(sorted, endHash());
          if (place >= 0) {
            found.set(place);
          }
        });
    for (int row = 0; row < sent.length; row++) {
      if (!found.get(Arrays.binarySearch(sorted, sent[row]))) {
        throw new SQLException(
            "row "
                + Wording.number(row + 1L)
                + " is not read back as it was written; a column's type or a trigger changes it");
      }
    }
    return taken;
  }

  private void addToHash(String text, SqlType type) {
    boolean padded = type.family() == Family.TEXT && FIXED_WIDTH.contains(type.name());
    String value = CanonicalValue.of(padded ? text.stripTrailing() : text, type);
    digest.update((value.length() + ":" + value).getBytes(UTF_8));
  }

  private long endHash() {
    return ByteBuffer.wrap(digest.digest()).getLong();
  }

  @Override
  public void close() throws SQLException {
    loader.close();
  }
}
