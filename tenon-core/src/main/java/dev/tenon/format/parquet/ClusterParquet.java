package dev.tenon.format.parquet;

import dev.tenon.format.address.Address;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.grid.Grid;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Parquet as a cluster's tasks read and write it, where there is no DuckDB. */
public interface ClusterParquet extends Serializable {

  /** Its cells are spelled as {@link ParquetGrid} spells them. */
  Grid open(Address file, String name, long chunkBytes);

  void write(EngineCsvRecords rows, ParquetSchema schema, Address target) throws IOException;

  /** Makes one file of the rows of several that {@link #write} made. */
  void join(List<Address> parts, ParquetSchema schema, Address target) throws IOException;
}
