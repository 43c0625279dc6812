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
final class SparkTasks implements ClusterWorkers {
  private static final int MOST_PARTITIONS = 8192;

  private final SparkConnection link;
  private final ExecutorContext site;

  SparkTasks(SparkConnection link, ExecutorContext site) {
    this.link = link;
    this.site = site;
  }

  @Override
  public <T> List<T> run(String activity, int count, ScanTask<T> task) {
    return run(count, task, work -> link.await(activity, work));
  }

  /** Even once the run is cancelled. */
  <T> T runRegardless(ScanTask<T> task) {
    try {
      return run(1, task, link::awaitRegardless).get(0);
    } catch (SparkConnection.Failure e) {
      throw Problem.of("the cluster could not finish the run: " + FileProblems.reason(e))
          .withHint("look at its logs")
          .exception();
    }
  }

  /** Once for each of the cluster's cores, which in practice reaches each machine. */
  <T> List<T> runEverywhere(String activity, ScanTask<T> task) {
    return values(
        link.await(
            activity,
            () -> {
              // A range is split by the number of cores; each share does the task for its first.
              Dataset<Long> numbers = link.session().range(MOST_PARTITIONS);
              return outcomes(numbers, new TaskRunner(site, task, 1));
            }));
  }

  private <T> List<T> run(
      int count, ScanTask<T> task, Function<Supplier<List<TaskResult>>, List<TaskResult>> await) {
    if (count == 0) {
      return List.of();
    }
    TaskRunner runner = new TaskRunner(site, task, count);
    Supplier<List<TaskResult>> work =
        () -> outcomes(link.session().range(0, count, 1, Math.min(count, MOST_PARTITIONS)), runner);
    List<TaskResult> outcomes = await.apply(work);
    // A worker that is shutting down closes its files under its tasks.
    return values(outcomes.stream().anyMatch(TaskResult::passing) ? await.apply(work) : outcomes);
  }

  private static List<TaskResult> outcomes(Dataset<Long> numbers, TaskRunner runner) {
    return numbers.mapPartitions(runner, Encoders.BINARY()).collectAsList().stream()
        .map(parcel -> Serialization.open(parcel, TaskResult.class))
        .toList();
  }

  @SuppressWarnings("unchecked")
  private static <T> List<T> values(List<TaskResult> outcomes) {
    return outcomes.stream().map(outcome -> (T) outcome.get()).toList();
  }

  ExecutorContext site() {
    return site;
  }

  @Override
  public Address newFile() {
    return site.newFile();
  }

  @Override
  public long stretchBytes() {
    return site.stretchBytes();
  }
}
