package dev.tenon.engine.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.engine.Workspace;
import dev.tenon.engine.sql.DuckDbStatements;
import dev.tenon.engine.sql.PlanGraph;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.JoinCondition;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import dev.tenon.problem.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyPartitionsTest {
  private static final int SHARES = 4;

  @ParameterizedTest
  @ValueSource(strings = {"INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI"})
  void theSharesOfAJoinAreTheWhole(String how) {
    Plan left = numbers("CAST(nullif(n % 40 - 9, 7) AS INTEGER)");
    Plan right = numbers("CAST(nullif(n % 25 - 20, 3) AS BIGINT)");
    for (boolean blanksMatch : List.of(true, false)) {
      assertSharesAreTheWhole(
          left.join(
              Plan.Join.How.valueOf(how),
              right,
              JoinCondition.of(key(left), key(right), blanksMatch)));
    }
  }

  @Test
  void theSharesOfAGroupingAreTheWhole() {
    Plan rows = numbers("nullif(n % 40, 7)");
    assertSharesAreTheWhole(
        new Plan.Aggregate(
            rows,
            List.of(Assignment.of("key", key(rows).get(0))),
            List.of(Assignment.of("rows", Op.COUNT_ROWS.of()))));
  }

  private static Plan numbers(String key) {
    return new Plan.Query(
        "SELECT " + key + " FROM range(100) t(n)",
        Map.of(),
        List.of(new Field("key")),
        new Field("position"),
        Place.of("test"));
  }

  private static List<Field> key(Plan numbers) {
    return numbers.fields().subList(0, 1);
  }

  private static void assertSharesAreTheWhole(Plan node) {
    PlanGraph graph = new PlanGraph(List.of(Select.of(node, node.fields(), List.of())));
    DuckDbStatements statements = new DuckDbStatements(graph);
    try (Workspace workspace = new Workspace(1, null, (activity, done) -> {});
        DuckDb database = new DuckDb(workspace)) {
      List<List<String>> whole = database.query("", statements.rowsOf(node));
      List<List<String>> together = new ArrayList<>();
      for (int share = 0; share < SHARES; share++) {
        List<List<String>> own =
            database.query("", statements.rowsOf(KeyPartitions.of(node, share, SHARES, graph)));
        assertThat(own).hasSizeLessThan(whole.size());
        together.addAll(own);
      }
      assertThat(together).containsExactlyInAnyOrderElementsOf(whole);
    }
  }
}
