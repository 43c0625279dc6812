package dev.tenon.spark;

import dev.tenon.connector.file.cluster.ClusterFiles;
import dev.tenon.engine.Cluster;
import dev.tenon.engine.Engine;
import dev.tenon.engine.Workspace;
import dev.tenon.plan.QueryChecker;
import dev.tenon.plan.Select;
import dev.tenon.spark.files.ClusterTables;
import dev.tenon.spark.query.SparkQueries;
import java.util.List;

/** One run's use of a cluster. */
final class SparkCluster implements Cluster, ClusterFiles.Provider {
  private final SparkConnection connection;
  private final ClusterTables tables;

  SparkCluster(Address address, Workspace workspace) {
    connection = new SparkConnection(address, workspace);
    try {
      tables = new ClusterTables(connection, address.workDirectory(), workspace);
    } catch (RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public Engine engine(List<Select> selects, List<Select> patterns) {
    return new SparkEngine(connection, tables, selects, patterns);
  }

  @Override
  public QueryChecker queries() {
    return new SparkQueries(connection);
  }

  @Override
  public ClusterFiles files() {
    return tables.files();
  }

  @Override
  public void close() {
    try (connection) {
      tables.close();
    }
  }
}
