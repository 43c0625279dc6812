package dev.tenon.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.connector.Connector;
import dev.tenon.engine.ResourceCache;
import dev.tenon.engine.Workspace;
import dev.tenon.option.ReadOptions;
import dev.tenon.plan.Connection;
import dev.tenon.problem.Place;
import java.io.IOException;
import java.nio.file.Files;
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
  void aRowThatComesInBehindOrBlankStopsTheRead() throws Exception {
    db.execute(
        "CREATE TABLE t (v varchar(5), n int)", "INSERT INTO t VALUES ('a', 10), ('b', NULL)");
    assertThat(next("n")).containsExactlyInAnyOrder("a", "b");
    db.execute("INSERT INTO t VALUES ('late', 9)");
    assertRefused(() -> next("n"), "1 new row", "\"10\"", "--reset");
    db.execute("UPDATE t SET n = NULL WHERE v = 'late'");
    assertRefused(() -> next("n"), "1 new row", "blank");
    db.execute("UPDATE t SET n = 11 WHERE v = 'late'");
    assertThat(next("n")).containsExactly("late");
    assertRefused(() -> next("v"), "another column");
    assertRefused(() -> next("true"), "names a column");
  }
}
