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
 * Keeps rows as Parquet in the work directory, behind temporary views. Unlike Spark's cache, that
 * outlasts a worker, and cuts the plan short.
 */
final class ParquetCheckpoints implements Checkpoints, AutoCloseable {
  /** Sessions are used again, and a view might not have been dropped. */
  private static final AtomicLong VIEWS = new AtomicLong();

  private final SparkConnection link;
  private final ClusterTables tables;
  private final boolean small;
  private final IdentityHashMap<Source, String> sources = new IdentityHashMap<>();
  private final List<String> views = new ArrayList<>();
  private String activity = "";

  ParquetCheckpoints(SparkConnection link, ClusterTables tables, boolean small) {
    this.link = link;
    this.tables = tables;
    this.small = small;
  }

  void doing(String what) {
    activity = what;
  }

  @Override
  public String source(Plan.Scan scan) {
    return sources.computeIfAbsent(scan.source(), source -> view(tables.rowsOf(source)));
  }

  @Override
  public String settle(String label, String query) {
    return settle(dataset(query));
  }

  /**
   * Spark's client tries a task out as it is made, which needs the class loader of the link's
   * threads.
   */
  String settle(Plan.Routine routine, Dataset<Row> feed) {
    return settle(link.await(activity, () -> RoutineTask.over(feed, routine)));
  }

  String settle(Dataset<Row> rows) {
    String address = tables.newAddress();
    StructType schema =
        link.await(
            activity,
            () -> {
              rows.write().parquet(address);
              return rows.schema();
            });
    return view(link.session().read().schema(schema).parquet(address));
  }

  long count(String view) {
    return link.await(activity, () -> link.session().table(view).count());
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
    return link.session()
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
    return link.await(
        activity,
        () -> {
          rows.createOrReplaceTempView(name);
          return name;
        });
  }

  @Override
  public void close() {
    link.tidy(() -> views.forEach(link.session().catalog()::dropTempView));
  }
}
