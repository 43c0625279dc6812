package dev.tenon.spark;

import dev.tenon.plan.Plan;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.RoutineCode;
import dev.tenon.plan.RoutineGroups;
import dev.tenon.spark.files.ClusterTables;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** On an executor, runs a routine's work on each group of a partition. */
record RoutineTask(RoutineCode work, int groupWidth) implements MapPartitionsFunction<Row, Row> {

  /** The routine's results, as the columns c1, c2... */
  static Dataset<Row> over(Dataset<Row> feed, Plan.Routine routine) {
    StructType schema = ClusterTables.textColumns(routine.fields().size());
    return feed.mapPartitions(
        new RoutineTask(routine.work(), routine.groups().size()), Encoders.row(schema));
  }

  /** Spark's row as Tenon's. */
  static ResultRow ofText(Row row) {
    List<@Nullable String> cells = new ArrayList<>();
    for (int column = 0; column < row.length(); column++) {
      cells.add(row.isNullAt(column) ? null : row.get(column).toString());
    }
    return new ResultRow(cells);
  }

  @Override
  public Iterator<Row> call(Iterator<Row> rows) {
    Stream<Row> feed =
        StreamSupport.stream(Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED), false);
    return new Results(new RoutineGroups(feed.map(RoutineTask::ofText).iterator(), groupWidth));
  }

  /** Holds the results of one group at a time. */
  private final class Results implements Iterator<Row>, RoutineCode.Outlet {
    private final RoutineGroups groups;
    private final Deque<Row> ready = new ArrayDeque<>();

    Results(RoutineGroups groups) {
      this.groups = groups;
    }

    @Override
    public boolean hasNext() {
      while (ready.isEmpty() && groups.runNext(work, this)) {
        // A group may give no rows.
      }
      return !ready.isEmpty();
    }

    @Override
    public Row next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return ready.remove();
    }

    @Override
    public void add(@Nullable Object... cells) {
      ready.add(
          RowFactory.create(Stream.of(cells).map(cell -> Objects.toString(cell, null)).toArray()));
    }

    @Override
    public void progress(double done) {
      // Spark interrupts the tasks of a job that is cancelled.
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
    }

    @Override
    public int threads() {
      return 1;
    }
  }
}
