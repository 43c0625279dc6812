package dev.tenon.spark.files;

import dev.tenon.connector.file.cluster.TableSplit;
import dev.tenon.format.grid.RowReader;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/** On an executor, gives the rows of one split, each with its position in the whole table. */
final class SplitReader implements MapPartitionsFunction<Long, Row> {
  private static final long serialVersionUID = 1L;

  private final ExecutorContext executor;
  private final byte[] splits;
  private final int width;
  private final long share;

  /**
   * Spark feeds it a range of numbers, with one partition for each split.
   *
   * @param share how many numbers of the range stand for each split
   */
  SplitReader(ExecutorContext executor, List<? extends TableSplit> splits, int width, long share) {
    this.executor = executor;
    this.splits = Serialization.wrap(splits.toArray(TableSplit[]::new));
    this.width = width;
    this.share = share;
  }

  @Override
  public Iterator<Row> call(Iterator<Long> numbers) {
    // Spark's iterator has nothing to give until it is asked this.
    if (!numbers.hasNext()) {
      throw new IllegalStateException("a partition of the range is empty");
    }
    TableSplit[] all = Serialization.open(splits, TableSplit[].class);
    int index = Math.toIntExact(numbers.next() / share);
    long first = Arrays.stream(all, 0, index).mapToLong(TableSplit::rows).sum();
    RowReader rows = all[index].open(executor.job());
    RunningTask.closeAtEnd(rows);
    return new Iterator<>() {
      private long position = first;
      private @Nullable Row next = read();

      private @Nullable Row read() {
        var row = rows.next();
        if (row == null) {
          return null;
        }
        Object[] cells = new Object[width + 1];
        for (int column = 0; column < width; column++) {
          if (row.starts[column] < row.ends[column]) {
            cells[column] = row.text(column);
          }
        }
        cells[width] = position++;
        return RowFactory.create(cells);
      }

      @Override
      public boolean hasNext() {
        return next != null;
      }

      @Override
      public Row next() {
        Row row = next;
        if (row == null) {
          throw new NoSuchElementException();
        }
        next = read();
        return row;
      }
    };
  }
}
