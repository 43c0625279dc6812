package dev.tenon.spark.files;

import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.grid.ScanTask;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.MapPartitionsFunction;

/** On an executor, does a task for each number that it is given. */
final class TaskRunner implements MapPartitionsFunction<Long, byte[]> {
  private static final long serialVersionUID = 1L;

  private final ExecutorContext executor;
  private final byte[] task;
  private final int most;

  /**
   * @param most how many of a partition's numbers to do it for
   */
  TaskRunner(ExecutorContext executor, ScanTask<?> task, int most) {
    this.most = most;
    this.executor = executor;
    this.task = Serialization.wrap(task);
  }

  @Override
  public Iterator<byte[]> call(Iterator<Long> numbers) {
    ScanTask<?> work = Serialization.open(task, ScanTask.class);
    ScanJob job = executor.job();
    List<byte[]> outcomes = new ArrayList<>();
    while (numbers.hasNext() && outcomes.size() < most) {
      int index = numbers.next().intValue();
      outcomes.add(Serialization.wrap(TaskResult.of(() -> work.run(index, job))));
    }
    return outcomes.iterator();
  }
}
