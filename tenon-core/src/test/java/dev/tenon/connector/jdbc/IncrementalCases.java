package dev.tenon.connector.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.connector.Connector;
import dev.tenon.engine.ResourceCache;
import dev.tenon.engine.Workspace;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.option.ReadOptions;
import dev.tenon.plan.Connection;
import dev.tenon.problem.Place;
import dev.tenon.run.Pipeline;
import dev.tenon.store.Fingerprints;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

abstract class IncrementalCases extends DatabaseCases {
  private String cursor;

  IncrementalCases(TestDatabase.Product product) {
    super(product);
  }

  /** The first column of the rows that are new since the last call. */
  private List<String> next(String column) throws IOException {
    ReadOptions options = ReadOptions.of("table:db/t").with("incremental", column);
    Connection connection = new Connection("db", db.settings(), Place.of("test"));
    try (Workspace workspace = new Workspace(1, null, (activity, done) -> {});
        JdbcConnector databases =
            new JdbcConnector(
                new Connector.Context(
                    db.folder, workspace, Map.of("db", connection), new ResourceCache(), null))) {
      Connector.Reading reading = databases.open(options, cursor);
      cursor = reading.cursor();
      return Files.readAllLines(reading.source().parts().get(0).path()).stream()
          .skip(1)
          .map(line -> line.split(",", 2)[0])
          .toList();
    }
  }

  @Test
  void eachRowComesOnceEvenIfItTiesWithTheLast() throws Exception {
    db.execute(
        "CREATE TABLE t (v varchar(5), seen "
            + db.pick("timestamp", "timestamptz", "timestamp(3) NULL")
            + ")");
    assertThat(next("seen")).isEmpty();
    db.execute("INSERT INTO t VALUES ('b', '2024-01-02 10:00:00.5'), ('a', '2024-01-01 10:00:00')");
    assertThat(next("seen")).containsExactly("a", "b");
    String settled = cursor;
    assertThat(next("seen")).isEmpty();
    assertThat(cursor).isEqualTo(settled);

    db.execute(
        "INSERT INTO t VALUES ('b', '2024-01-02 10:00:00.5'), ('c', '2024-01-02 10:00:00.5')");
    assertThat(next("seen")).containsExactly("b", "c");
    db.execute("UPDATE t SET seen = '2024-01-03 00:00:00' WHERE v = 'a'");
    assertThat(next("seen")).containsExactly("a");
    assertThat(next("seen")).isEmpty();
  }

  @Test
  void anEditToTheLastRowDoesNotMakeItNew() throws Exception {
    db.execute(
        "CREATE TABLE t (id bigint PRIMARY KEY, v int)",
        "INSERT INTO t VALUES (9007199254740992, 1)");
    assertThat(next("ID")).hasSize(1);
    db.execute("UPDATE t SET v = 2", "INSERT INTO t VALUES (9007199254740993, 1)");
    assertThat(next("ID")).containsExactly("9007199254740993");
  }

  @Test
  void aRowThatComesInBehindOrBlankIsReadOnce() throws Exception {
    db.execute(
        "CREATE TABLE t (v varchar(5), n int)", "INSERT INTO t VALUES ('a', 10), ('b', NULL)");
    assertThat(next("n")).containsExactlyInAnyOrder("a", "b");
    db.execute("INSERT INTO t VALUES ('late', 9), ('blank', NULL)");
    assertThat(next("n")).containsExactlyInAnyOrder("late", "blank");
    assertThat(next("n")).isEmpty();

    db.execute("UPDATE t SET v = 'edit' WHERE v = 'late'", "INSERT INTO t VALUES ('c', 11)");
    assertThat(next("n")).containsExactly("c");
    db.execute("UPDATE t SET v = 'again' WHERE n = 9", "INSERT INTO t VALUES ('d', 9)");
    assertRefused(() -> next("n"), "both new and changed rows", "--reset");
    assertRefused(() -> next("v"), "another column");
    assertRefused(() -> next("true"), "names a column");
  }

  @Test
  void aTransactionThatCommitsLateIsReadOnce() throws Exception {
    db.execute(
        "CREATE TABLE t (id int PRIMARY KEY, v int, up "
            + db.pick("timestamp", "timestamp", "datetime")
            + ")",
        "INSERT INTO t VALUES (1, 10, '2024-01-01 10:00:00'), (2, 20, '2024-01-01 10:00:00')");
    assertThat(next("up")).containsExactly("1", "2");
    String early = "UPDATE t SET v = 11, up = '2024-01-01 11:00:00' WHERE id = 1";
    String other = "INSERT INTO t VALUES (3, 30, '2024-01-01 12:00:00')";
    try (var slow = DriverManager.getConnection(db.url, "tenon", db.settings().get("password"));
        Statement statement = slow.createStatement()) {
      // SQLite has one writer at a time, so the other must go first.
      db.execute(other);
      slow.setAutoCommit(false);
      statement.execute(early);
      assertThat(next("up")).containsExactly("3");
      slow.commit();
    }
    assertThat(next("up")).containsExactly("1");
    assertThat(next("up")).isEmpty();

    db.execute(
        "UPDATE t SET up = '2024-01-01 13:00:00' WHERE id = 2",
        "INSERT INTO t VALUES (4, 40, '2024-01-01 10:00:00')");
    assertThat(next("up")).containsExactly("4", "2");
    assertThat(next("up")).isEmpty();
  }

  @Test
  void aTotalCountsALateRowOnce() throws Exception {
    db.execute(
        "CREATE TABLE t (id int PRIMARY KEY, v int, up int)",
        "INSERT INTO t VALUES (1, 10, 10), (2, 20, 20), (3, 300, 5)");
    Pipeline total =
        Pipeline.load(
            AppendCases.save(
                db,
                "a: {read: 'table:db/t', incremental: up}",
                "s: {aggregate: {v: sum(v)}}",
                "out: {write: out.csv}"));
    assertThat(db.result(total)).isEqualTo("v\n330\n");
    db.execute(
        "UPDATE t SET v = 11, up = 30 WHERE id = 1",
        "UPDATE t SET v = 400, up = 6 WHERE id = 3",
        "INSERT INTO t VALUES (4, 1000, 19)");
    assertThat(db.result(total)).isEqualTo("v\n1431\n");
  }

  @Test
  void aCursorThatKnowsOnlyItsTiesGoesOn() throws Exception {
    db.execute(
        "CREATE TABLE t (id int PRIMARY KEY, n int)",
        "INSERT INTO t VALUES (1, 1), (2, 5), (3, 5)");
    byte[] second = Arrays.copyOf(Fingerprints.digest().digest("1:2".getBytes(UTF_8)), Long.BYTES);
    String old = "n 1 " + Base64.getEncoder().encodeToString(second) + " 5";
    cursor = old;
    assertThat(next("n")).containsExactly("3");
    db.execute("INSERT INTO t VALUES (4, 2)");
    assertThat(next("n")).containsExactly("4");

    cursor = old;
    assertRefused(() -> next("n"), "1 new row", "\"5\"", "--reset");
  }

  @Test
  void ofALargeTableTheOldestRowsAreNotKnownOneByOne() throws Exception {
    db.execute(
        "CREATE TABLE t (id int PRIMARY KEY, n int)",
        "INSERT INTO t SELECT n, 2 * n FROM " + db.numbers(20));
    assertThat(nextHashingTen()).isEqualTo(20);
    db.execute("INSERT INTO t VALUES (-1, 23)", "UPDATE t SET n = 50 WHERE id = 1");
    assertThat(nextHashingTen()).isEqualTo(2);
    assertThat(nextHashingTen()).isZero();
    db.execute("INSERT INTO t VALUES (-2, 3)");
    assertRefused(this::nextHashingTen, "1 new row", "below \"24\"", "--reset");
  }

  @Test
  void aChangeAmongTheOldestRowsStopsThoughTheyAreNoMore() throws Exception {
    db.execute(
        "CREATE TABLE t (id int PRIMARY KEY, n int)",
        "INSERT INTO t SELECT n, 2 * n FROM " + db.numbers(20));
    assertThat(nextHashingTen()).isEqualTo(20);
    db.execute("UPDATE t SET n = 5 WHERE id = 1");
    assertRefused(this::nextHashingTen, "a new or updated row", "--reset");
    db.execute("DELETE FROM t WHERE id IN (1, 2)", "INSERT INTO t VALUES (-1, 3)");
    assertRefused(this::nextHashingTen, "a new or updated row", "--reset");
    db.execute("DELETE FROM t WHERE id = -1");
    assertThat(nextHashingTen()).isZero();
  }

  /** The number of new rows. */
  private int nextHashingTen() throws Exception {
    try (Workspace workspace = new Workspace(1, null, (activity, done) -> {});
        DatabaseSession session = new Database("db", db.settings(), db.folder).open(false)) {
      SqlRelation table = SqlRelation.of(session, session.catalog().find("t").table());
      RowFetcher rows = new RowFetcher(session, table.columns(), new ScanJob(workspace, "t", 1));
      try (rows) {
        cursor = new IncrementalQuery(session, table, "n", "t", 10).fetch(rows, cursor);
      }
      return Files.readAllLines(rows.file()).size() - 1;
    }
  }
}
