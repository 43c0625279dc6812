package dev.tenon.spark.files;

import dev.tenon.engine.Workspace;
import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.parquet.ParquetWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Makes the store's Parquet on the client, so that one writer makes all of its files. */
final class StoreParts {
  private StoreParts() {}

  static void write(Path rowsFile, List<String> labels, Path target, Workspace workspace)
      throws IOException {
    int longest;
    boolean multiline;
    try (EngineCsvRecords records = new EngineCsvRecords(rowsFile, null)) {
      while (records.next() != null) {
        // Only the shape of the file is wanted.
      }
      longest = records.longestRecord();
      multiline = records.isMultiline();
    }
    try (DuckDb engine = new DuckDb(workspace)) {
      engine.query(
          "writing to the store",
          "COPY (SELECT * FROM %s) TO %s (FORMAT parquet, USE_TMP_FILE false)"
              .formatted(
                  ParquetWriter.readRows(rowsFile, labels, longest, multiline),
                  DuckDb.literal(target.toAbsolutePath().toString())));
    }
    Files.delete(rowsFile);
  }
}
