package dev.tenon.spark.files;

import dev.tenon.engine.Workspace;
import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.engine.sql.DuckDbScans;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.CsvCursor;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The rows of a source that is on the client, in its clean files or in the store. */
final class LocalRows {
  private LocalRows() {}

  /** About how much they take as text. */
  static long bytes(Source source) {
    long cells = source.rows() * source.columns().size();
    return source.parts().stream().mapToLong(part -> part.path().toFile().length()).sum()
        + source.stored().stream().mapToLong(part -> 8 * part.path().toFile().length()).sum()
        + cells;
  }

  /** In order, with empty text for a blank. */
  static void forEach(Source source, Workspace workspace, Consumer<List<String>> action) {
    try {
      if (source.parts().isEmpty() && !source.stored().isEmpty()) {
        forEachStored(source, workspace, action);
      }
      for (CleanCsv part : source.parts()) {
        forEach(part, action);
      }
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
  }

  private static void forEach(CleanCsv part, Consumer<List<String>> action) {
    long rows = 0;
    try (CsvCursor cursor = CsvCursor.ofAll(part)) {
      for (; cursor.next(); rows++) {
        action.accept(cursor.cells());
      }
    }
    if (rows != part.rows()) {
      throw FileProblems.changed(String.valueOf(part.path().getFileName()));
    }
  }

  private static void forEachStored(
      Source source, Workspace workspace, Consumer<List<String>> action) throws IOException {
    Path text = workspace.newFile("csv");
    int width = source.columns().size();
    try (DuckDb engine = new DuckDb(workspace)) {
      engine.query(
          "reading the store",
          "COPY (%s) TO %s (FORMAT csv, HEADER true, COMPRESSION none)"
              .formatted(
                  DuckDbScans.ofStored(source.stored(), width), DuckDb.literal(text.toString())));
    }
    try (EngineCsvRecords records = new EngineCsvRecords(text, null)) {
      for (RowBuffer row; (row = records.next()) != null; ) {
        action.accept(IntStream.range(0, width).mapToObj(row::text).toList());
      }
    }
    Files.delete(text);
  }
}
