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
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows that are new since the last run, by a column that grows.
 *
 * <p>{@code WHERE day > last} alone would miss a row that ties with the last value, or whose
 * transaction took its value early and committed late. A count would miss it too, if another row
 * moved on meanwhile. So the {@link TableCursor} holds a hash of each row:
 *
 * <pre>
 * first run reads    a:1  b:3     cursor: last 3, rows {a:1, b:3}
 * then c:3 arrives                read, because it is not among the rows
 * then a becomes a:4              read, because it is past the last value
 * then b becomes b:2              read, because b:2 is not among the rows
 * </pre>
 *
 * <p>Of a larger table only the rows with the highest values are hashed. The others are counted and
 * summed up in {@link RowChecksums}, and the run stops if a row has come among them.
 */
final class IncrementalQuery {
  private static final int MOST_HASHED = 1_000_000;

  private final DatabaseSession session;
  private final SqlRelation relation;
  private final int column;
  private final String name;
  private final String reference;
  private final String location;
  private final MessageDigest digest = Fingerprints.digest();
  private final int mostHashed;
  private boolean lostRows;

  IncrementalQuery(DatabaseSession session, SqlRelation all, String given, String location) {
    this(session, all, given, location, MOST_HASHED);
  }

  IncrementalQuery(
      DatabaseSession session, SqlRelation all, String given, String location, int mostHashed) {
    this.mostHashed = mostHashed;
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
    TableCursor old =
        TableCursor.isOfTies(cursor)
            ? TableCursor.parseTies(cursor, shape(), isKeyed(), value -> hash(List.of(value)))
            : TableCursor.parse(cursor);
    refuseIfIncomparable(old);
    refuseUncounted(old);
    refuseUnsummed(fetcher, old);
    long edited = fetchLate(fetcher, old);
    if (old.last().isEmpty()) {
      fetcher.export(relation.rows(hashed("")));
    } else {
      fetcher.add(relation.rows(compared("=", old.last())), row -> !old.rows().tick(rowHash(row)));
      fetcher.add(relation.rows(compared(">", old.last())), row -> true);
    }
    lostRows |= old.rows().unticked() > edited;
    boolean same = !old.last().isEmpty() && fetcher.added() == 0 && !lostRows && edited == 0;
    return same ? cursor : nextCursor(fetcher, old.last()).text();
  }

  /**
   * Fetches the unknown rows that are blank or below the last value. Gives the number of those that
   * it leaves, as they are only edits of rows that were read.
   */
  private long fetchLate(RowFetcher fetcher, TableCursor old) throws SQLException {
    BoundSql below = hashed(old.floor()).plus(" AND ").plus(blankOrBelow(old.last()));
    LongStream.Builder values = LongStream.builder();
    Map<Long, List<Long>> unknownByValue = new HashMap<>();
    scan(
        fetcher,
        below,
        row -> {
          long hash = rowHash(row);
          if (!old.rows().tick(hash)) {
            unknownByValue.computeIfAbsent(valueHash(row), any -> new ArrayList<>()).add(hash);
          }
          if (!isKeyed()) {
            values.add(valueHash(row));
          }
        });
    RowHashes now = new RowHashes(values.build());
    LongStream.Builder wanted = LongStream.builder();
    long edited = 0;
    for (Map.Entry<Long, List<Long>> group : unknownByValue.entrySet()) {
      // Without a key, an edited row is unknown too, but its value has no more rows than before.
      int unknown = group.getValue().size();
      int added =
          isKeyed() ? unknown : now.count(group.getKey()) - old.values().count(group.getKey());
      if (added <= 0) {
        edited += unknown;
      } else if (added >= unknown) {
        group.getValue().forEach(wanted::add);
      } else {
        throw Problem.of(
                "%s has both new and changed rows with the same %s, and no primary key to tell them apart"
                    .formatted(location, name))
            .exception("run once with --reset, to read it afresh; or follow a column of ids");
      }
    }
    RowHashes late = new RowHashes(wanted.build());
    if (late.unticked() > 0) {
      fetcher.add(relation.rows(below), row -> late.tick(rowHash(row)));
    }
    return edited;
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

  private void refuseIfIncomparable(TableCursor old) {
    if (!old.column().equals(Names.fold(name))) {
      throw Problem.of(location + " was read by another column than " + name + " until now")
          .exception("run once with --reset, to read it afresh");
    } else if (!old.shape().equals(shape())) {
      throw Problem.of(
              "the primary key of %s or the type of %s has changed, so its rows would be read twice"
                  .formatted(location, name))
          .exception("change it back, or run once with --reset, to read it afresh");
    }
  }

  private void refuseUncounted(TableCursor old) throws SQLException {
    String floor = old.floor();
    long late = behind(floor) - old.behind();
    lostRows = late < 0;
    if (floor != null && late > 0) {
      String below = floor.isEmpty() ? "" : " or below " + Wording.quoted(floor);
      throw Problem.of(
              "%s has %s whose %s is blank%s, which would be missed"
                  .formatted(location, Wording.count(late, "new row"), name, below))
          .exception(
              "run once with --reset, to read it afresh; or follow a column that always grows");
    }
  }

  /** The count alone misses a row that comes below the floor while another leaves. */
  private void refuseUnsummed(RowFetcher fetcher, TableCursor old) throws SQLException {
    String floor = old.floor();
    RowChecksums before = old.checksums();
    if (floor != null && before != null && checksums(fetcher, floor).hasGainedSince(before)) {
      String below = floor.isEmpty() ? "" : " or below " + Wording.quoted(floor);
      throw Problem.of(
              "%s has a new or updated row whose %s is blank%s, which would be missed"
                  .formatted(location, name, below))
          .exception(
              "run once with --reset, to read it afresh; or follow a column that always grows");
    }
  }

  /** Without a key only the values are summed, so that an edit is not taken for a new row. */
  private RowChecksums checksums(RowFetcher fetcher, String floor) throws SQLException {
    RowChecksums checksums = new RowChecksums();
    scan(
        fetcher,
        blankOrBelow(floor),
        row -> checksums.add(isKeyed() ? rowHash(row) : valueHash(row)));
    return checksums;
  }

  /**
   * The cursor for the table as it is now. Its last value never falls, even if the rows that had it
   * are gone.
   */
  private TableCursor nextCursor(RowFetcher fetcher, String before) throws SQLException {
    List<String> highest = new ArrayList<>();
    session.forEach(
        relation.select(
            session.dialect().selected("max(" + reference + ")", relation.type(column)),
            before.isEmpty() ? BoundSql.NONE : compared(">", before)),
        row -> highest.add(value(row)));
    String last = highest.get(0).isEmpty() ? before : highest.get(0);
    if (!last.equals(before) && count(compared("=", last)) == 0) {
      throw Problem.of(
              "incremental: cannot follow %s, as %s cannot be compared exactly"
                  .formatted(name, Wording.quoted(last)))
          .exception("follow a whole number or a timestamp");
    }
    String floor = count(BoundSql.NONE) <= mostHashed ? null : floor();
    LongStream.Builder rows = LongStream.builder();
    LongStream.Builder values = LongStream.builder();
    scan(
        fetcher,
        hashed(floor),
        row -> {
          rows.add(rowHash(row));
          if (!isKeyed()) {
            values.add(valueHash(row));
          }
        });
    return new TableCursor(
        Names.fold(name),
        shape(),
        last,
        floor,
        behind(floor),
        new RowHashes(rows.build()),
        new RowHashes(values.build()),
        floor == null ? null : checksums(fetcher, floor));
  }

  /** The lowest value from which up there are few enough rows to hash. Empty if that is any. */
  private String floor() throws SQLException {
    BoundSql falling =
        relation
            .select(relation.selected(column), hashed(""))
            .plus(" ORDER BY " + reference + " DESC");
    String current = "";
    String above = "";
    int seen = 0;
    try (PreparedStatement statement = session.prepare(falling)) {
      statement.setMaxRows(mostHashed + 1);
      try (ResultSet row = statement.executeQuery()) {
        for (; row.next(); seen++) {
          String value = value(row);
          if (!value.equals(current)) {
            above = current;
            current = value;
          }
        }
      }
    }
    if (seen > mostHashed && above.isEmpty()) {
      throw Problem.of(
              "over %s rows of %s share the last %s"
                  .formatted(Wording.number(mostHashed), location, name))
          .exception("follow a finer column, such as an id or a timestamp");
    }
    return seen > mostHashed ? above : "";
  }

  private String value(ResultSet row) throws SQLException {
    return SqlValueText.of(session.dialect().cell(row, 1, relation.type(column)));
  }

  /** Passes over some rows, in any order. Cells that no hash needs may be left blank. */
  private void scan(RowFetcher fetcher, BoundSql condition, Consumer<List<String>> each)
      throws SQLException {
    // Standard SQL has no NULL without a type.
    boolean all = !isKeyed() || !session.dialect().isBuiltIn();
    String cells =
        IntStream.range(0, relation.columns().size())
            .mapToObj(
                index ->
                    all || index == column || relation.key().contains(index)
                        ? relation.selected(index)
                        : "NULL")
            .collect(Collectors.joining(", "));
    fetcher.add(
        relation.select(cells, condition),
        row -> {
          each.accept(row);
          return false;
        });
  }

  private BoundSql hashed(@Nullable String floor) {
    return floor == null
        ? BoundSql.of("1 = 1")
        : floor.isEmpty() ? BoundSql.of("NOT " + isBlank()) : compared(">=", floor);
  }

  private long behind(@Nullable String floor) throws SQLException {
    return floor == null ? 0 : count(blankOrBelow(floor));
  }

  private long count(BoundSql condition) throws SQLException {
    return session.counts(relation.select("count(*)", condition)).get(0);
  }

  private BoundSql blankOrBelow(String value) {
    return value.isEmpty()
        ? BoundSql.of(isBlank())
        : BoundSql.of("(" + isBlank() + " OR ").plus(compared("<", value)).plus(")");
  }

  private String isBlank() {
    boolean text = relation.type(column).family() == Family.TEXT;
    return "(" + reference + " IS NULL" + (text ? " OR " + reference + " = '')" : ")");
  }

  private BoundSql compared(String operator, String value) {
    return BoundSql.of(
        reference + " " + operator + " ?", session.dialect().bound(value, relation.type(column)));
  }

  private boolean isKeyed() {
    return !relation.key().isEmpty();
  }

  /** If this changes, the same rows may have other hashes. */
  private String shape() {
    SqlType type = relation.type(column);
    return relation.key().size() + " " + type.family() + " " + type.scale();
  }

  /** A row is known by its primary key and its value or, without a key, by all of its cells. */
  private long rowHash(List<String> row) {
    return isKeyed()
        ? hash(relation.key().stream().map(row::get).toList()) + valueHash(row)
        : hash(row);
  }

  private long valueHash(List<String> row) {
    return hash(List.of(row.get(column)));
  }

  private long hash(List<String> cells) {
    for (String cell : cells) {
      digest.update((cell.length() + ":" + cell).getBytes(UTF_8));
    }
    return ByteBuffer.wrap(digest.digest()).getLong();
  }
}
