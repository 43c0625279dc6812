package dev.tenon.spark.files;

import dev.tenon.format.address.Address;
import dev.tenon.format.grid.ClusterWorkers;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ScanTask;
import dev.tenon.problem.Problem;
import dev.tenon.spark.SparkConnection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;

/** Has the cluster do Tenon's tasks, in one Spark job for each call. */
record SparkTasks(SparkConnection connection, ExecutorContext executor) implements ClusterWorkers {
  private static final int MOST_PARTITIONS = 8192;

  @Override
  public <T> List<T> run(String activity, int count, ScanTask<T> task) {
    return run(count, task, work -> connection.await(activity, work));
  }

  /** Even once the run is cancelled. */
  <T> T runRegardless(ScanTask<T> task) {
    try {
      return run(1, task, connection::awaitRegardless).get(0);
    } catch (SparkConnection.Failure e) {
      throw Problem.of("the cluster could not finish the run: " + FileProblems.reason(e))
          .exception("look at its logs");
    }
  }

  /** Once for each of the cluster's cores, which in practice reaches each machine. */
  <T> List<T> runEverywhere(String activity, ScanTask<T> task) {
    // Spark splits a range by the number of cores, and each partition runs the task once.
    Supplier<List<TaskResult>> work =
        () ->
            results(connection.session().range(MOST_PARTITIONS), new TaskRunner(executor, task, 1));
    return values(connection.await(activity, work));
  }

  private <T> List<T> run(
      int count, ScanTask<T> task, Function<Supplier<List<TaskResult>>, List<TaskResult>> await) {
    if (count == 0) {
      return List.of();
    }
    TaskRunner runner = new TaskRunner(executor, task, count);
    Supplier<List<TaskResult>> work =
        () ->
            results(
                connection.session().range(0, count, 1, Math.min(count, MOST_PARTITIONS)), runner);
    List<TaskResult> results = await.apply(work);
    // A worker that is shutting down closes its files under its tasks.
    return values(results.stream().anyMatch(TaskResult::retryable) ? await.apply(work) : results);
  }

  private static List<TaskResult> results(Dataset<Long> numbers, TaskRunner runner) {
    List<byte[]> results = numbers.mapPartitions(runner, Encoders.BINARY()).collectAsList();
    return Serialization.openAll(results, TaskResult.class);
  }

  @SuppressWarnings("unchecked")
  private static <T> List<T> values(List<TaskResult> results) {
    return results.stream().map(result -> (T) result.get()).toList();
  }

  @Override
  public Address newFile() {
    return executor.newFile();
  }

  @Override
  public long chunkBytes() {
    return executor.chunkBytes();
  }
}
