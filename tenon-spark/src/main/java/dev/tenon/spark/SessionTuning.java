package dev.tenon.spark;

import dev.tenon.engine.sql.PlanGraph;
import dev.tenon.plan.Plan;
import org.apache.spark.sql.RuntimeConfig;
import org.apache.spark.sql.connect.SparkSession;

/** Fits a session's settings to the size of a run's inputs. */
record SessionTuning(long rows, long cells, boolean hasOwnSql) {
  /**
   * The property that sets how few input rows stay in one partition, which makes each query a
   * single task. Even a join of so few with themselves fits one. The random tests set it to 0.
   */
  static final String SMALL_ROWS = "tenon.spark.smallRows";

  private static final long USUAL_SMALL_ROWS = 5_000;

  /** Below this, generating code takes longer than it saves. */
  private static final long WORTH_COMPILING = 2_000_000;

  /** About 50 MB. */
  private static final long CELLS_A_PARTITION = 4_000_000;

  private static final long FEWEST_PARTITIONS = 3;
  private static final long MOST_PARTITIONS = 100_000;

  static SessionTuning of(PlanGraph graph) {
    long rows = 0;
    long cells = 0;
    for (Plan node : graph.nodes()) {
      if (node instanceof Plan.Scan scan) {
        rows += scan.source().rows();
        cells += scan.source().rows() * scan.columns().size();
      }
    }
    return new SessionTuning(
        rows, cells, graph.nodes().stream().anyMatch(Plan.Query.class::isInstance));
  }

  /** A user's own SQL can make any number of rows from few. */
  boolean isSmall() {
    return rows < Long.getLong(SMALL_ROWS, USUAL_SMALL_ROWS) && !hasOwnSql;
  }

  void apply(SparkSession session) {
    boolean large = cells >= WORTH_COMPILING;
    long partitions =
        isSmall() ? 1 : Math.min(MOST_PARTITIONS, FEWEST_PARTITIONS + cells / CELLS_A_PARTITION);
    RuntimeConfig config = session.conf();
    config.set("spark.sql.shuffle.partitions", Long.toString(partitions));
    config.set("spark.sql.adaptive.enabled", Boolean.toString(large));
    config.set("spark.sql.codegen.wholeStage", Boolean.toString(large));
    config.set("spark.sql.codegen.factoryMode", large ? "FALLBACK" : "NO_CODEGEN");
    // A broadcast is a job of its own, and the size of a source is not known until it is read.
    config.set("spark.sql.autoBroadcastJoinThreshold", "-1");
    config.set("spark.sql.adaptive.autoBroadcastJoinThreshold", "32MB");
  }
}
