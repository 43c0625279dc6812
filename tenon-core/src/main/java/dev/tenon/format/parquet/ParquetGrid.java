package dev.tenon.format.parquet;

import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.format.csv.TypedTableGrid;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.parquet.ParquetColumns.TextColumn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The table in a Parquet file, which DuckDB spells out as text. */
final class ParquetGrid {
  private static final String TO_CSV =
      "COPY (SELECT %s FROM %s) TO %s (FORMAT csv, HEADER true, COMPRESSION none)";

  private ParquetGrid() {}

  static Grid open(Path path, String name, DuckDb engine, ScanJob job) {
    Path text = job.newFile();
    Path source = path;
    try {
      String schema = WideDecimals.SCHEMA.formatted(ParquetColumns.literalPath(path));
      WideDecimals wide = new WideDecimals(engine.query("reading " + name, schema));
      source = wide.isEmpty() ? path : wide.copyAsBytes(path, job);
      ParquetColumns columns = new ParquetColumns(engine, source, name, wide);
      List<TextColumn> fields = columns.fields();
      String selectList = fields.stream().map(TextColumn::sql).collect(Collectors.joining(", "));
      engine.query(
          "reading " + name,
          TO_CSV.formatted(selectList, columns.table(), DuckDb.literal(text.toString())));
      if (!wide.isEmpty()) {
        Files.delete(source);
        text = wide.respell(text, job);
      }
      return new TypedTableGrid(name, text, fields.stream().map(TextColumn::forGrid).toList());
    } catch (IOException e) {
      throw FileProblems.cannotRead(name, e);
    } catch (DuckDb.Failure e) {
      String reason = FileProblems.reason(e).replace(source.toString(), name);
      throw FileProblems.at(
          name, "it is not a whole Parquet file: " + reason, "download or write it again");
    }
  }
}
