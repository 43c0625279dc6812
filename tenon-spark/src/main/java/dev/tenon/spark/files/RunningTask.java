package dev.tenon.spark.files;

import dev.tenon.engine.Workspace;
import dev.tenon.format.grid.RowReader;
import java.util.concurrent.CancellationException;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/** The Spark task that this thread runs. Only executors load this class. */
final class RunningTask {
  private RunningTask() {}

  /** Hears progress on any thread, and stops the work once Spark has killed the task. */
  static Workspace.Listener stopper() {
    TaskContext task = TaskContext.get();
    return (activity, done) -> {
      if (task.isInterrupted()) {
        throw new CancellationException();
      }
    };
  }

  static void closeAtEnd(RowReader rows) {
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> rows.close());
  }
}
