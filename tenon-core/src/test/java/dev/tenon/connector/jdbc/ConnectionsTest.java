package dev.tenon.connector.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tenon.problem.TenonException;
import dev.tenon.run.Pipeline;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Map;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionsTest {
  @TempDir Path folder;

  /** None of these gets as far as opening a socket. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:nosuchdb:crm?password=hunter2",
        "postgres://etl:hunter2@127.0.0.1/crm",
        "jdbc:postgresql://etl:hunter2@127.0.0.1/crm",
        "jdbc:mysql://etl:hunter2@127.0.0.1/crm",
        "jdbc:postgresql://127.0.0.1:port/crm?password=hunter2",
        "jdbc:postgresql://127.0.0.1:port?password=hunter2%",
        "jdbc:mariadb://127.0.0.1:port/crm?password=hunter2",
        "jdbc:mariadb:crm?password=hunter2",
        "jdbc:sqlite:none.db?password=hunter2"
      })
  void aPasswordReachesNoMessageTraceOrLog(String url) {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    StreamHandler log = new StreamHandler(said, new SimpleFormatter());
    Logger.getLogger("").addHandler(log);
    Throwable thrown =
        catchThrowable(
            Pipeline.of(
                    "{connections: {crm: {url: '" + url + "'}}, steps: {a: {read: 'table:crm/t'}}}",
                    folder)
                ::run);
    Logger.getLogger("").removeHandler(log);
    log.flush();
    thrown.printStackTrace(new PrintStream(said, true, UTF_8));

    assertThat(thrown).isInstanceOf(TenonException.class).hasMessageContaining("crm");
    assertThat(said.toString(UTF_8)).doesNotContain("hunter2");
  }

  @Test
  void secretsAreStruckOutHoweverTheyWereGiven() {
    DatabaseSecrets secrets =
        new DatabaseSecrets(
            "jdbc:other:thin:etl/first@host;PWD={se;cond};accessToken=th%69rd",
            Map.of("password", "fourth", "user", "etl"));
    assertThat(secrets.strikeOut("etl: first se;cond third fourth"))
        .isEqualTo("etl: *** *** *** ***");
  }

  @Test
  void anotherDatabaseComesFromADriverJar() throws Exception {
    Path jar =
        Path.of(DuckDBDriver.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String connection =
        "connections: {db: {url: 'jdbc:duckdb:"
            + folder.resolve("other.db")
            + "', driver: '"
            + jar
            + "'}}\n";
    String csv =
        "id,price,day,seen,ok,name\n1,1.10,2024-01-31,2024-01-31 09:05:00,true,a\n2,,,,,\n";
    Files.writeString(folder.resolve("in.csv"), csv);
    for (int run = 0; run < 2; run++) {
      Pipeline.of(connection + "steps: {a: {read: in.csv}, b: {write: table:db/t}}", folder).run();
    }
    Pipeline.of(connection + "steps: {a: {read: table:db/t}, b: {write: out.csv}}", folder).run();
    assertThat(folder.resolve("out.csv")).hasContent(csv);

    try (Connection other =
            DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("other.db"));
        Statement statement = other.createStatement()) {
      statement.execute(
          "CREATE TABLE arrays (v DECIMAL(8,2)[]); CREATE VIEW seen AS SELECT * FROM t");
    }
    Files.writeString(folder.resolve("in.csv"), "v\n[1.25]\n[1.239]\n");
    assertThat(
            catchThrowable(
                Pipeline.of(
                        connection + "steps: {a: {read: in.csv}, b: {write: table:db/arrays}}",
                        folder)
                    ::run))
        .hasMessageContaining("row 2 is not read back as it was written");
    assertThat(
            catchThrowable(
                Pipeline.of(
                        connection + "steps: {a: {read: table:db/seen}, b: {write: table:db/t}}",
                        folder)
                    ::run))
        .hasMessageContaining("this run reads");
  }
}
