package dev.tenon.connector.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.connector.jdbc.SqlType.Family;
import dev.tenon.plan.Source;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import dev.tenon.store.Fingerprints;
import dev.tenon.value.Names;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows that are new since the last run, by a column that grows.
 *
 * <p>{@code WHERE day > last} alone would miss a new row that ties with the last value or falls
 * below it. So the cursor also holds a hash of each tied row, and a count of the rows below:
 *
 * <pre>
 * first run reads    a:1  b:2  c:2     cursor: last 2, ties {b, c}, behind 1
 * then d:2 arrives                     read, because it is not among the ties
 * then e:3 arrives                     read, because it is past the last value
 * then f:1 arrives                     the run stops, because too many rows are now behind
 * </pre>
 */
final class IncrementalQuery {
  private static final int MOST_TIES = 1_000_000;

  private final DatabaseSession session;
  private final SqlRelation relation;
  private final int column;
  private final String name;
  private final String reference;
  private final String location;
  private final MessageDigest digest = Fingerprints.digest();
  private boolean lostRows;

  /**
   * How far reading has come.
   *
   * @param behind how many rows were blank or below the last value
   * @param ties a hash of each row that had the last value
   * @param last empty until there is one
   */
  private record Cursor(String column, long behind, List<Long> ties, String last) {
    static Cursor parse(String text) {
      String[] fields = text.split(" ", 4);
      ByteBuffer hashes = ByteBuffer.wrap(Base64.getDecoder().decode(fields[2]));
      List<Long> ties = new ArrayList<>();
      while (hashes.hasRemaining()) {
        ties.add(hashes.getLong());
      }
      return new Cursor(fields[0], Long.parseLong(fields[1]), ties, fields[3]);
    }

    String text() {
      ByteBuffer hashes = ByteBuffer.allocate(Long.BYTES * ties.size());
      ties.stream().sorted().forEach(hashes::putLong);
      String encoded = Base64.getEncoder().encodeToString(hashes.array());
      return column + " " + behind + " " + encoded + " " + last;
    }
  }

  IncrementalQuery(DatabaseSession session, SqlRelation all, String given, String location) {
    column = all.indexOf(given);
    if (column < 0) {
      throw Problem.of(location + " has no column " + Wording.quoted(given) + " for incremental:")
          .exception(Suggestions.hint(given, all.names(), "columns"));
    }
    this.session = session;
    this.location = location;
    relation = all.sortedFirstBy(column);
    name = Wording.printable(all.names().get(column));
    reference = all.references().get(column);
    if (Set.of(Family.BOOLEAN, Family.BINARY, Family.OTHER).contains(all.type(column).family())) {
      throw Problem.of(
              "incremental: cannot follow " + name + ", which has the type " + all.type(column))
          .exception("give a number, date, timestamp or text that grows with each new row");
    }
  }

  /** Fetches what is new since the cursor, and gives the next one. */
  String fetch(RowFetcher fetcher, @Nullable String cursor) throws SQLException, IOException {
    if (cursor == null) {
      fetcher.export(relation.rows(BoundSql.NONE));
      return nextCursor(fetcher, "").text();
    }
    Cursor old = Cursor.parse(cursor);
    refuseLateRows(old);
    if (old.last().isEmpty()) {
      fetcher.export(relation.rows(BoundSql.of("NOT " + isBlank())));
      return nextCursor(fetcher, "").text();
    }
    Map<Long, Integer> seen = new HashMap<>();
    old.ties().forEach(hash -> seen.merge(hash, 1, Integer::sum));
    fetcher.add(
        relation.rows(compared("=", old.last())),
        row -> seen.merge(hash(row), -1, Integer::sum) < 0);
    fetcher.add(relation.rows(compared(">", old.last())), row -> true);
    lostRows |= seen.values().stream().anyMatch(count -> count > 0);
    return nextCursor(fetcher, old.last()).text();
  }

  /**
   * Says how the fetched rows may repeat earlier ones; call it after {@link #fetch}. An updated row
   * comes again with a later value, and only a primary key can tell it from a new row.
   */
  Source.Updates updates(Source fetched, Map<String, String> rename) {
    if (relation.key().contains(column)) {
      return Source.Updates.NONE;
    }
    Map<String, String> renamed = new HashMap<>();
    rename.forEach((from, to) -> renamed.put(Names.fold(from), to));
    List<String> key =
        relation.key().stream()
            .map(index -> relation.names().get(index).strip())
            .map(own -> renamed.getOrDefault(Names.fold(own), own))
            .toList();
    return new Source.Updates(key, key.isEmpty() && lostRows && fetched.rows() > 0);
  }

  private void refuseLateRows(Cursor old) throws SQLException {
    if (!old.column().equals(Names.fold(name))) {
      throw Problem.of(location + " was read by another column than " + name + " until now")
          .exception("run once with --reset, to read it afresh");
    }
    long late = behind(old.last()) - old.behind();
    lostRows = late < 0;
    if (late > 0) {
      String below =
          old.last().isEmpty()
              ? ""
              : " or below " + Wording.quoted(old.last()) + ", the last value read";
      throw Problem.of(
              "%s has %s whose %s is blank%s, which would be missed"
                  .formatted(location, Wording.count(late, "new row"), name, below))
          .exception(
              "run once with --reset, to read it afresh; or follow a column that always grows");
    }
  }

  /**
   * The cursor for the table as it is now. Its last value never falls, even if the rows that had it
   * are gone.
   */
  private Cursor nextCursor(RowFetcher fetcher, String before) throws SQLException {
    List<String> values = new ArrayList<>(List.of(before));
    SqlType type = relation.type(column);
    session.forEach(
        relation.select(
            session.dialect().selected("max(" + reference + ")", type),
            before.isEmpty() ? BoundSql.NONE : compared(">", before)),
        row -> values.add(SqlValueText.of(session.dialect().cell(row, 1, type))));
    String last = values.get(1).isEmpty() ? before : values.get(1);
    List<Long> ties = new ArrayList<>();
    if (!last.isEmpty()) {
      fetcher.add(relation.rows(compared("=", last)), row -> noteTie(row, ties));
    }
    if (ties.isEmpty() && !last.equals(before)) {
      throw Problem.of(
              "incremental: cannot follow %s, as %s cannot be compared exactly"
                  .formatted(name, Wording.quoted(last)))
          .exception("follow a whole number or a timestamp");
    }
    return new Cursor(Names.fold(name), behind(last), ties, last);
  }

  private boolean noteTie(List<String> row, List<Long> ties) {
    ties.add(hash(row));
    if (ties.size() > MOST_TIES) {
      throw Problem.of(
              "over %s rows of %s share the last %s"
                  .formatted(Wording.number(MOST_TIES), location, name))
          .exception("follow a finer column, such as an id or a timestamp");
    }
    return false;
  }

  private long behind(String last) throws SQLException {
    BoundSql blank = BoundSql.of(isBlank());
    BoundSql condition = last.isEmpty() ? blank : blank.plus(" OR ").plus(compared("<", last));
    return session.counts(relation.select("count(*)", condition)).get(0);
  }

  private String isBlank() {
    boolean text = relation.type(column).family() == Family.TEXT;
    return "(" + reference + " IS NULL" + (text ? " OR " + reference + " = '')" : ")");
  }

  private BoundSql compared(String operator, String value) {
    return BoundSql.of(
        reference + " " + operator + " ?", session.dialect().bound(value, relation.type(column)));
  }

  /** A row is known by its primary key or, without one, by all of its cells. */
  private long hash(List<String> row) {
    for (String cell :
        relation.key().isEmpty() ? row : relation.key().stream().map(row::get).toList()) {
      digest.update((cell.length() + ":" + cell).getBytes(UTF_8));
    }
    return ByteBuffer.wrap(digest.digest()).getLong();
  }
}
