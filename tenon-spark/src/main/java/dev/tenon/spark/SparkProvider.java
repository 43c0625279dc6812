package dev.tenon.spark;

import dev.tenon.engine.Cluster;
import dev.tenon.engine.Workspace;
import dev.tenon.engine.sql.PlanGraph;
import dev.tenon.engine.sql.SqlScript;
import dev.tenon.plan.QueryChecker;
import dev.tenon.spark.query.SparkQueries;

/** Found by {@code ServiceLoader}. */
public final class SparkProvider implements Cluster.Provider {

  @Override
  public Cluster connect(Cluster.Address address, Workspace workspace) {
    return new SparkCluster(address, workspace);
  }

  @Override
  public SqlScript script(PlanGraph graph) {
    return new SparkScript(graph);
  }

  @Override
  public QueryChecker queries(QueryChecker embedded) {
    return SparkQueries.typedBy(embedded);
  }
}
