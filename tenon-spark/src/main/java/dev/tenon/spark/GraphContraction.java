package dev.tenon.spark;

import dev.tenon.plan.ComponentsRoutine;
import dev.tenon.plan.Plan;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Gives what {@link ComponentsRoutine} does, for a graph too large for one task. In each round
 * every node is replaced by its leader: of itself and its neighbours, the one with the least hash.
 * That about halves even a chain, and keeps the components. One task finishes once few edges are
 * left.
 */
record GraphContraction(ParquetCheckpoints checkpoints, Plan.Routine routine) {
  /** The most edges for one task. Tests set it lower. */
  static final String FEW_EDGES = "tenon.spark.fewEdges";

  private static final long USUAL_FEW_EDGES = 500_000;

  private static final String LEADERS =
      """
      SELECT node, min_by(neighbour, xxhash64(%s, neighbour)) AS leader
      FROM (SELECT stack(4, a, a, a, b, b, a, b, b) AS (node, neighbour) FROM %s)
      GROUP BY node""";

  private static final String EDGES_BETWEEN_LEADERS =
      """
      SELECT DISTINCT least(x.leader, y.leader) AS a, greatest(x.leader, y.leader) AS b
      FROM %1$s JOIN %2$s AS x ON a = x.node JOIN %2$s AS y ON b = y.node
      WHERE x.leader != y.leader""";

  private static final String LABELS_OF_FOLLOWERS =
      """
      SELECT node AS c1, coalesce(bigint(c2), leader) AS c2
      FROM %s LEFT JOIN %s ON leader = bigint(c1)""";

  private static final String LEAST_OF_EACH_LABEL =
      """
      SELECT string(c1) AS c1, string(lowest) AS c2
      FROM %1$s JOIN (SELECT c2 AS label, min(c1) AS lowest FROM %1$s GROUP BY c2) ON c2 = label
      WHERE c1 != lowest""";

  /** From the edges as text in the columns c1 and c2, gives a view of the routine's results. */
  String results(Dataset<Row> feed) {
    String edges = checkpoints.materialize(feed.selectExpr("bigint(c1) AS a", "bigint(c2) AS b"));
    return areFew(edges)
        ? inOneTask(edges)
        : materialize(LEAST_OF_EACH_LABEL.formatted(labels(edges, 1)));
  }

  /** Each node as c1, with a node that stands for its component as c2. */
  private String labels(String edges, int round) {
    String leaders = materialize(LEADERS.formatted(round, edges));
    String fewer = materialize(EDGES_BETWEEN_LEADERS.formatted(edges, leaders));
    String ofLeaders = areFew(fewer) ? inOneTask(fewer) : labels(fewer, round + 1);
    return materialize(LABELS_OF_FOLLOWERS.formatted(leaders, ofLeaders));
  }

  private boolean areFew(String edges) {
    return checkpoints.count(edges) <= Long.getLong(FEW_EDGES, USUAL_FEW_EDGES);
  }

  private String inOneTask(String edges) {
    Dataset<Row> feed =
        checkpoints.dataset("SELECT string(a), string(b) FROM " + edges).coalesce(1);
    return checkpoints.materialize(routine, feed);
  }

  private String materialize(String query) {
    return checkpoints.materialize(checkpoints.dataset(query));
  }
}
