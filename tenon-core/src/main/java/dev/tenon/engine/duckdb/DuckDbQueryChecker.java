package dev.tenon.engine.duckdb;

import dev.tenon.engine.Workspace;
import dev.tenon.engine.sql.DuckDbScalars;
import dev.tenon.expr.Expr;
import dev.tenon.expr.StorageType;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.QueryChecker;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.Select;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.yaml.Code;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * Checks users' SQL with the engine's own parser, on an instance that holds no data and can reach
 * no file.
 */
public final class DuckDbQueryChecker implements QueryChecker {
  private static final String ACTIVITY = "checking SQL";

  private final Workspace workspace;

  public DuckDbQueryChecker(Workspace workspace) {
    this.workspace = workspace;
  }

  @Override
  public Checked check(Code query, Function<String, Select> tables) {
    try (DuckDb database = new DuckDb(workspace)) {
      database.lockDown(List.of());
      QueryTree tree =
          new QueryTree(query, sql -> call(database, "json_serialize_sql", sql), tables);
      String empty = emptyTables(tree.tables());
      String describe = "DESCRIBE " + empty + "FROM (" + sqlOf(tree, database) + ")";
      List<ResultColumn> columns =
          database.query(ACTIVITY, describe).stream()
              .map(ResultRow::new)
              .map(row -> new ResultColumn(row.text(0), new StorageType(row.text(1))))
              .toList();
      boolean ordered = tree.breakTies(columns.size());
      return new Checked(sqlOf(tree, database), tree.tables(), columns, ordered);
    } catch (DuckDb.Failure e) {
      throw refusal(e).orAt(query.text().span().place()).exception();
    }
  }

  private static String sqlOf(QueryTree tree, DuckDb database) {
    return call(database, "json_deserialize_sql", tree.json());
  }

  private static String call(DuckDb database, String function, String argument) {
    String sql = "SELECT CAST(" + function + "(" + DuckDbScalars.text(argument) + ") AS VARCHAR)";
    return new ResultRow(database.query(ACTIVITY, sql).get(0)).text(0);
  }

  private static String emptyTables(Map<String, Select> tables) {
    StringJoiner with = new StringJoiner(", ", "WITH ", " ").setEmptyValue("");
    tables.forEach(
        (name, table) -> {
          StringJoiner columns = new StringJoiner(", ");
          for (Assignment column : table.columns()) {
            String type =
                column.value() instanceof Expr.Cast cast ? "::" + cast.storage().name() : "";
            columns.add("NULL" + type + " AS " + DuckDbScalars.name(column.field().label()));
          }
          with.add(DuckDbScalars.name(name) + " AS (SELECT " + columns + ")");
        });
    return with.toString();
  }

  /** The engine's complaint, without the line of generated SQL that it quotes. */
  static Problem refusal(DuckDb.Failure failure) {
    List<String> lines =
        String.valueOf(failure.getMessage())
            .lines()
            .takeWhile(line -> !line.startsWith("LINE "))
            .filter(line -> !line.isBlank())
            .limit(4)
            .map(line -> Wording.printable(line.strip()))
            .toList();
    return Problem.of(lines.get(0))
        .withHint(lines.size() == 1 ? null : String.join("\n", lines.subList(1, lines.size())));
  }
}
