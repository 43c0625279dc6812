package dev.tenon.spark;

import dev.tenon.plan.Plan;
import dev.tenon.plan.Source;
import dev.tenon.spark.files.ClusterTables;
import dev.tenon.spark.plan.Checkpoints;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * Keeps shared rows as Parquet in the work directory, behind temporary views.
 *
 * <pre>
 * query -> Parquet in the work directory -> view _tenon_1 -> later statements
 * </pre>
 *
 * <p>Spark's cache and local checkpoints live on workers. When one is lost, a cache is computed
 * again, perhaps with other row numbers, and a local checkpoint fails. Files outlast a worker, and
 * they also cut the plan short, which keeps Spark's analysis quick.
 */
final class ParquetCheckpoints implements Checkpoints, AutoCloseable {
  /** Sessions are used again, and a view might not have been dropped. */
  private static final AtomicLong VIEWS = new AtomicLong();

  private final SparkConnection connection;
  private final ClusterTables tables;
  private final boolean small;
  private final IdentityHashMap<Source, String> sources = new IdentityHashMap<>();
  private final List<String> views = new ArrayList<>();
  private String activity = "";

  ParquetCheckpoints(SparkConnection connection, ClusterTables tables, boolean small) {
    this.connection = connection;
    this.tables = tables;
    this.small = small;
  }

  void setActivity(String what) {
    activity = what;
  }

  @Override
  public String source(Plan.Scan scan) {
    return sources.computeIfAbsent(scan.source(), source -> view(tables.rowsOf(source)));
  }

  @Override
  public String materialize(String label, String query) {
    return materialize(dataset(query));
  }

  /**
   * Runs the routine over its input. Spark's client test-serializes a task as it is made, which
   * needs the class loader of the connection's threads.
   */
  String materialize(Plan.Routine routine, Dataset<Row> feed) {
    return materialize(connection.await(activity, () -> RoutineTask.over(feed, routine)));
  }

  String materialize(Dataset<Row> rows) {
    String address = tables.newAddress();
    StructType schema =
        connection.await(
            activity,
            () -> {
              rows.write().parquet(address);
              return rows.schema();
            });
    return view(connection.session().read().schema(schema).parquet(address));
  }

  long count(String view) {
    return connection.await(activity, () -> connection.session().table(view).count());
  }

  @Override
  public String define(String label, String query) {
    return view(dataset(query));
  }

  @Override
  public boolean isSmall() {
    return small;
  }

  /**
   * Nothing is sent yet, whereas {@code sql} on the session would have it analysed one more time.
   */
  Dataset<Row> dataset(String query) {
    return connection
        .session()
        .newDataFrame(
            relation -> {
              relation.getSqlBuilder().setQuery(query);
              return scala.runtime.BoxedUnit.UNIT;
            });
  }

  private String view(Dataset<Row> rows) {
    // No part of a statement has a name that starts so.
    String name = "_tenon_" + VIEWS.incrementAndGet();
    views.add(name);
    return connection.await(
        activity,
        () -> {
          rows.createOrReplaceTempView(name);
          return name;
        });
  }

  @Override
  public void close() {
    connection.cleanUp(() -> views.forEach(connection.session().catalog()::dropTempView));
  }
}
