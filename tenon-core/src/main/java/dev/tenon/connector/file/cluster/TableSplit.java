package dev.tenon.connector.file.cluster;

import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import java.io.Serializable;

/** Some consecutive rows of a table, which any machine of a cluster can read. */
public interface TableSplit extends Serializable {

  long rows();

  /** Each row has the table's columns, spelled as their kinds require. */
  RowReader open(ScanJob job);
}
