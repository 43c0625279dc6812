package dev.tenon.spark;

import dev.tenon.engine.Engine;
import dev.tenon.engine.MaterializedNodes;
import dev.tenon.engine.sql.PlanGraph;
import dev.tenon.plan.ComponentsRoutine;
import dev.tenon.plan.Plan;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.Select;
import dev.tenon.problem.TenonException;
import dev.tenon.spark.files.ClusterTables;
import dev.tenon.spark.plan.SparkStatements;
import dev.tenon.spark.query.SparkQueries;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Spark as the engine. Only counts, offenders and samples come back to the client. */
final class SparkEngine implements Engine {
  /** Spark takes ever longer over each further part of a statement. */
  private static final int LONGEST_CHAIN = 24;

  private final SparkConnection connection;
  private final ClusterTables tables;
  private final ParquetCheckpoints checkpoints;
  private final SparkStatements statements;
  private final Set<Plan> worthKeeping;

  SparkEngine(
      SparkConnection connection,
      ClusterTables tables,
      List<Select> selects,
      List<Select> patterns) {
    this.connection = connection;
    this.tables = tables;
    PlanGraph graph = new PlanGraph(Stream.concat(selects.stream(), patterns.stream()).toList());
    SessionTuning tuning = SessionTuning.of(graph);
    checkpoints = new ParquetCheckpoints(connection, tables, tuning.isSmall());
    statements = new SparkStatements(graph, checkpoints);
    worthKeeping = MaterializedNodes.worthKeeping(graph, selects);
    worthKeeping.removeIf(
        node -> node instanceof Plan.Scan scan && !tables.isCostly(scan.source()));
    cutLongChains(graph);
    connection.await(
        "starting",
        () -> {
          tuning.apply(connection.session());
          return tuning;
        });
  }

  private void cutLongChains(PlanGraph graph) {
    IdentityHashMap<Plan, Integer> lengths = new IdentityHashMap<>();
    for (Plan node : graph.nodes()) {
      int length =
          1
              + node.inputs().stream()
                  .mapToInt(input -> lengths.getOrDefault(input, 0))
                  .max()
                  .orElse(0);
      if (length > LONGEST_CHAIN) {
        worthKeeping.add(node);
      }
      lengths.put(node, worthKeeping.contains(node) ? 0 : length);
    }
  }

  @Override
  public List<ResultRow> rows(Select select, String activity) {
    return select.answeredBy(asked -> answer(asked, activity));
  }

  @Override
  public long write(Select select, Path file, String activity) {
    List<String> labels = select.columns().stream().map(each -> each.field().label()).toList();
    return tables.write(prepared(select, activity), labels, file, activity);
  }

  private List<ResultRow> answer(Select select, String activity) {

    return connection.await(activity, prepared(select, activity)::collectAsList).stream()
        .map(RoutineTask::ofText)
        .toList();
  }

  private Dataset<Row> prepared(Select select, String activity) {
    checkpoints.setActivity(activity);
    for (Plan node : PlanGraph.inputsFirst(List.of(select.plan()), statements::isKept)) {
      if (!statements.isKept(node)) {
        keepIfNeeded(node, activity);
      }
    }
    return checkpoints.dataset(statements.asText(select));
  }

  private void keepIfNeeded(Plan node, String activity) {
    if (node instanceof Plan.Query query) {
      run(query, activity);
    } else if (node instanceof Plan.Routine routine) {
      statements.supply(routine, results(routine));
    } else if (worthKeeping.contains(node)) {
      statements.materialize(node, activity);
    } else if (statements.materializesRows(node)) {
      statements.define(node, activity);
    }
  }

  private String results(Plan.Routine routine) {
    return routine.work() instanceof ComponentsRoutine && !checkpoints.isSmall()
        ? new GraphContraction(checkpoints, routine)
            .results(checkpoints.dataset(statements.asText(routine.feed())))
        : checkpoints.materialize(routine, checkpoints.dataset(statements.feed(routine)));
  }

  private void run(Plan.Query query, String activity) {
    try {
      statements.define(query, activity);
    } catch (SparkConnection.Failure e) {
      throw SparkQueries.refusal(e).orAt(query.place()).exception();
    } catch (TenonException e) {
      throw e.orAt(query.place());
    }
  }

  @Override
  public void close() {
    checkpoints.close();
  }
}
