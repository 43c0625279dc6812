package dev.tenon.connector.file.cluster;

import dev.tenon.format.address.Address;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.csv.EngineOutputFile;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file on a cluster with some of a table's rows, as {@link EngineOutputFile} describes. */
public record EngineOutputPart(Address file, long rows, long bytes) implements TableSplit {

  EngineCsvRecords records(ScanJob job) throws IOException {
    return new EngineCsvRecords(file.open(), 0, job);
  }

  @Override
  public RowReader open(ScanJob job) {
    EngineCsvRecords records;
    try {
      records = records(job);
    } catch (IOException e) {
      throw FileProblems.cannotUseWorkFolder(e);
    }
    return new RowReader() {
      @Override
      public @Nullable RowBuffer next() {
        try {
          return records.next();
        } catch (IOException e) {
          throw FileProblems.cannotUseWorkFolder(e);
        }
      }

      @Override
      public void close() {
        records.close();
      }
    };
  }
}
