package dev.tenon.spark.files;

import dev.tenon.engine.Workspace;
import dev.tenon.format.address.Address;
import dev.tenon.format.grid.ClusterWorkers;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.grid.ScanTask;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/** What a task has on an executor. Tasks that it starts in turn run there too, one by one. */
record ExecutorContext(Address folder, long chunkBytes) implements ClusterWorkers, Serializable {

  /** One that stops when Spark kills the task. */
  ScanJob job() {
    return new ScanJob(new Workspace(1, null, RunningTask.stopper()), "", this);
  }

  @Override
  public <T> List<T> run(String activity, int count, ScanTask<T> task) {
    ScanJob job = job();
    return IntStream.range(0, count).mapToObj(index -> task.run(index, job)).toList();
  }

  @Override
  public Address newFile() {
    return folder.freshChild();
  }
}
