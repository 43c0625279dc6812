package dev.tenon.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.engine.Workspace;
import dev.tenon.run.Pipeline;
import dev.tenon.run.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The printed script gives the same rows in a plain session, to which Tenon has sent nothing. */
class PrintedScriptTest {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{join: [a, b], on: id, how: outer}\n  t: {sort: n, from: s.unmatched.b}",
        "{merge: {a: {key: id, sort: n desc, max_per_group: 1}, b: {key: id}}}",
        "{lookup: a, from: b, time: day, window: 7d, columns: {t: sum(n), m: countDistinct(id)}}",
        "{convert: {set: {x: n / 3, \"it's `$${a}`\": \"concat(id, ';\\\\')\"}}, from: a}",
        "{union: [a, b]}\n  t: {unpivot: {keep: [id, day, DATA_SOURCE], name: k, value: v}}",
        "{sql: 'select id, sum(n) as n from a group by id'}"
      })
  void givesTheSameRows(String step, @TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("a[1].csv"),
        "id,n,day\nx,1.50,2024-01-01\n,2,\nx,10,2024-01-05\n\"O'Néil,\n\"\"A\"\"\",,2024-01-02\n");
    Files.writeString(folder.resolve("b.csv"), "id;n;day\nz;0,5;31.01.2024\nX;7;06.01.2024\n");
    Pipeline pipeline =
        Pipeline.of("steps:\n  a: {read: 'a[1].csv'}\n  b: {read: b.csv}\n  s: " + step, folder);
    String script = pipeline.sparkSql(null);
    PooledSession line = PooledSession.to(System.getenv("TENON_ENGINE"));
    try (Rows expected = pipeline.show(null, null);
        Workspace workspace = new Workspace(1, null, (activity, done) -> {})) {
      Dataset<Row> last = null;
      for (String statement : script.split(";\n", -1)) {
        if (statement.contains("ADD JAR")) {
          // The tests run from folders of classes, which only the archive has as jars.
          Path classes = Path.of(statement.replaceFirst("(?s).*ADD JAR '(.*)'", "$1"));
          line.session().addArtifact(ClusterJars.jar(classes, workspace).toUri());
        } else if (!statement.isBlank()) {
          last = line.session().sql(statement);
        }
      }
      assertThat(expected.columns()).extracting("name").containsExactly((Object[]) last.columns());
      assertThat(last.collectAsList().stream().map(PrintedScriptTest::cells))
          .as("%s", script)
          .isNotEmpty()
          .isEqualTo(expected.head(1000));
    } finally {
      line.close();
    }
  }

  private static List<String> cells(Row row) {
    return IntStream.range(0, row.size())
        .mapToObj(cell -> Objects.toString(row.get(cell), ""))
        .toList();
  }
}
