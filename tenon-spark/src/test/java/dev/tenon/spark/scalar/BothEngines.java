package dev.tenon.spark.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.engine.Cluster;
import dev.tenon.engine.Workspace;
import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.engine.sql.DuckDbScalars;
import dev.tenon.engine.sql.EmbeddedSql;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.spark.SparkConnection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Works out scalars over the same rows of text on both engines. */
final class BothEngines implements AutoCloseable {
  static final Field PLACE = new Field("place");
  static final Field A = new Field("a");
  static final Field B = new Field("b");
  static final Field C = new Field("c");

  private final Workspace workspace = new Workspace(1, null, (activity, done) -> {});
  private final SparkConnection link =
      new SparkConnection(new Cluster.Address(System.getenv("TENON_ENGINE"), null), workspace);
  private final SparkScalars scalars = new SparkScalars(Field::label);

  BothEngines() {
    SparkScalars.settings().forEach(link.session().conf()::set);
  }

  /** Each row has up to three cells. */
  void agree(List<List<String>> rows, List<Expr> exprs) {
    compare(rows, exprs, "place", "");
  }

  /** Over the groups of rows with the same first cell, which numbers them from 0. */
  void agreeOnGroups(List<List<String>> rows, List<Expr> aggregates) {
    compare(rows, aggregates, "CAST(a AS BIGINT)", " GROUP BY a");
  }

  List<List<String>> onSpark(List<List<String>> rows, List<Expr> exprs) {
    return onSpark(rows, exprs, "place", "");
  }

  private void compare(List<List<String>> rows, List<Expr> exprs, String key, String grouping) {
    List<List<String>> expected = embedded(rows, exprs, key, grouping);
    List<List<String>> actual = onSpark(rows, exprs, key, grouping);
    assertThat(actual).hasSameSizeAs(expected).isNotEmpty();
    List<String> differences = new ArrayList<>();
    for (int column = 1; column <= exprs.size(); column++) {
      int shown = 0;
      for (int row = 0; row < expected.size() && shown < 5; row++) {
        String wanted = expected.get(row).get(column);
        String got = actual.get(row).get(column);
        if (wanted == null ? got != null : !wanted.equals(got)) {
          shown++;
          differences.add(
              "%n%.150s of %s is %s on Spark, not %s"
                  .formatted(
                      new EmbeddedSql().of(exprs.get(column - 1)),
                      grouping.isEmpty() ? rows.get(row) : "group " + row,
                      got,
                      wanted));
        }
      }
    }
    assertThat(differences).isEmpty();
  }

  private List<List<String>> embedded(
      List<List<String>> rows, List<Expr> exprs, String key, String grouping) {
    EmbeddedSql sql = new EmbeddedSql();
    String select = select(key, exprs, expr -> "CAST(" + sql.of(expr) + " AS VARCHAR)");
    String table = table(rows, cell -> cell == null ? "NULL::VARCHAR" : DuckDbScalars.text(cell));
    try (DuckDb database = new DuckDb(workspace)) {
      sql.macros().forEach(macro -> database.query("testing", macro));
      return sorted(database.query("testing", select + " FROM " + table + grouping));
    }
  }

  private List<List<String>> onSpark(
      List<List<String>> rows, List<Expr> exprs, String key, String grouping) {
    String select = select(key, exprs, expr -> "CAST(" + scalars.of(expr) + " AS STRING)");
    String table =
        table(rows, cell -> cell == null ? "CAST(NULL AS STRING)" : SparkScalars.text(cell));
    // Without the shuffle, the driver would work it all out while planning.
    String sql = select + " FROM (SELECT /*+ REPARTITION(2) */ * FROM " + table + ")" + grouping;
    return sorted(
        link.await("testing", () -> link.session().sql(sql).collectAsList()).stream()
            .map(
                row ->
                    IntStream.range(0, row.size())
                        .mapToObj(at -> row.isNullAt(at) ? null : row.get(at).toString())
                        .toList())
            .toList());
  }

  private static String select(String key, List<Expr> exprs, Function<Expr, String> writer) {
    StringJoiner select = new StringJoiner(", ", "SELECT " + key + " AS k, ", "");
    for (int index = 0; index < exprs.size(); index++) {
      select.add(writer.apply(exprs.get(index)) + " AS v" + index);
    }
    return select.toString();
  }

  private static String table(List<List<String>> rows, Function<String, String> literal) {
    StringJoiner values = new StringJoiner(", ", "(VALUES ", ") AS t(place, a, b, c)");
    for (int place = 0; place < rows.size(); place++) {
      String[] cells = Arrays.copyOf(rows.get(place).toArray(new String[0]), 3);
      values.add(
          Arrays.stream(cells)
              .map(literal)
              .collect(Collectors.joining(", ", "(" + place + ", ", ")")));
    }
    return values.toString();
  }

  private static List<List<String>> sorted(List<List<String>> rows) {
    return rows.stream().sorted(Comparator.comparing(row -> Long.valueOf(row.get(0)))).toList();
  }

  @Override
  public void close() {
    link.close();
    workspace.close();
  }
}
