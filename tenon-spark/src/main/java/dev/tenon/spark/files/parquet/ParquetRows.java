package dev.tenon.spark.files.parquet;

import dev.tenon.format.address.Address;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.ReadLimits;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.problem.TenonException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** The rows of some of a file's row groups, as text. */
final class ParquetRows implements RowReader {
  private static final int PROGRESS_ROWS = 4096;

  private final RowGroups grid;
  private final RowGroups.GroupRange range;
  private final ScanJob job;
  private final ParquetFileReader reader;
  private final List<LeafColumn> leaves;
  private final RowBuffer row = new RowBuffer();
  private @Nullable RecordReader<Group> records;
  private int nextGroup;
  private long leftInGroup;
  private long line;

  private ParquetRows(RowGroups grid, RowGroups.GroupRange range, ScanJob job) throws IOException {
    this.grid = grid;
    this.range = range;
    this.job = job;
    reader = open(grid.file());
    leaves = LeafColumn.all(reader.getFileMetaData(), grid.name());
    nextGroup = range.first();
    line = range.rowsAbove();
  }

  static RowReader of(RowGroups grid, RowGroups.GroupRange range, ScanJob job) {
    try {
      return new ParquetRows(grid, range, job);
    } catch (IOException | RuntimeException e) {
      throw explain(grid.name(), e);
    }
  }

  static RowGroups describe(Address file, String name) {
    try (ParquetFileReader reader = open(file)) {
      List<RowGroups.GroupRange> ranges = new ArrayList<>();
      long rows = 0;
      for (BlockMetaData group : reader.getRowGroups()) {
        int index = ranges.size();
        // A column of few values takes next to no room until it is spelled out.
        long bytes = group.getTotalByteSize() + group.getRowCount() * group.getColumns().size();
        ranges.add(new RowGroups.GroupRange(index, index + 1, rows, group.getRowCount(), bytes));
        rows += group.getRowCount();
      }
      List<LeafColumn> leaves = LeafColumn.all(reader.getFileMetaData(), name);
      return new RowGroups(file, name, leaves.stream().map(LeafColumn::name).toList(), ranges);
    } catch (IOException | RuntimeException e) {
      throw explain(name, e);
    }
  }

  private static ParquetFileReader open(Address file) throws IOException {
    return ParquetFileReader.open(new AddressFile(file), ParquetReadOptions.builder().build());
  }

  @Override
  public @Nullable RowBuffer next() {
    try {
      while (leftInGroup == 0) {
        if (nextGroup == range.limit()) {
          return null;
        }
        startGroup(nextGroup++);
      }
      leftInGroup--;
      row.clear(++line);
      row.pad(leaves.size());
      Group record = Objects.requireNonNull(records).read();
      for (int field = 0; field < leaves.size(); field++) {
        leaves.get(field).spell(record, row, field);
      }
    } catch (IOException | RuntimeException e) {
      throw explain(grid.name(), e);
    }
    if (row.size() > ReadLimits.ROW_BYTES) {
      throw ReadLimits.rowTooLong(grid.place(line, 0)).exception();
    } else if (line % PROGRESS_ROWS == 0) {
      job.advance(0);
    }
    return row;
  }

  private void startGroup(int index) throws IOException {
    leftInGroup = reader.getRowGroups().get(index).getRowCount();
    if (leftInGroup > 0) {
      PageReadStore pages = reader.readRowGroup(index);
      MessageType schema = reader.getFileMetaData().getSchema();
      records =
          new ColumnIOFactory(reader.getFileMetaData().getCreatedBy())
              .getColumnIO(schema)
              .getRecordReader(pages, new GroupRecordConverter(schema));
    }
  }

  /** The library reports a damaged file by exceptions of many kinds. */
  private static TenonException explain(String name, Exception cause) {
    if (cause instanceof TenonException own) {
      return own;
    }
    TenonException failure =
        FileProblems.at(
            name,
            "it is not a whole Parquet file: " + FileProblems.reason(cause),
            "download or write it again");
    failure.initCause(cause);
    return failure;
  }

  @Override
  public NoteCounts notes() {
    return new NoteCounts();
  }

  @Override
  public void close() {
    try {
      reader.close();
    } catch (IOException e) {
      throw FileProblems.cannotRead(grid.name(), e);
    }
  }
}
