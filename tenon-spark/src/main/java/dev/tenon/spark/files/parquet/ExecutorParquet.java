package dev.tenon.spark.files.parquet;

import dev.tenon.format.address.Address;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.parquet.ClusterParquet;
import dev.tenon.format.parquet.ParquetSchema;
import java.io.IOException;
import java.util.List;

/** Reads and writes Parquet within tasks. */
public final class ExecutorParquet implements ClusterParquet {
  private static final long serialVersionUID = 1L;

  @Override
  public Grid open(Address file, String name, long chunkBytes) {
    return ParquetRows.describe(file, name).inRangesOf(chunkBytes);
  }

  @Override
  public void write(EngineCsvRecords rows, ParquetSchema schema, Address target)
      throws IOException {
    ParquetOutput.write(rows, schema, target);
  }

  @Override
  public void join(List<Address> parts, ParquetSchema schema, Address target) throws IOException {
    ParquetOutput.join(parts, schema, target);
  }
}
