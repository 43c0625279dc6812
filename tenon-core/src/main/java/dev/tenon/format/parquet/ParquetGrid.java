package dev.tenon.format.parquet;

import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.csv.TypedTableGrid;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.parquet.ParquetColumns.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The table in a Parquet file, which DuckDB spells out as text. */
public final class ParquetGrid {
  private ParquetGrid() {}

  public static Grid open(Path path, String name, DuckDb engine, ScanJob job) {
    Path text = job.newFile();
    try {
      ParquetColumns columns = new ParquetColumns(engine, path, name);
      List<Field> fields = columns.fields();
      String spellings = fields.stream().map(Field::spelling).collect(Collectors.joining(", "));
      engine.query(
          "reading " + name,
          "COPY (SELECT "
              + spellings
              + " FROM "
              + columns.table()
              + ") TO "
              + DuckDb.literal(text.toString())
              + " (FORMAT csv, HEADER true, COMPRESSION none)");
      return new TypedTableGrid(
          name,
          text,
          fields.stream()
              .map(
                  field ->
                      new TypedTableGrid.Field(
                          field.name(), field.typed() ? CellFlags.TYPED : CellFlags.STRING, false))
              .toList());
    } catch (DuckDb.Failure e) {
      String reason = FileProblems.reason(e).replace(path.toString(), name);
      throw FileProblems.at(
          name, "it is not a whole Parquet file: " + reason, "download or write it again");
    }
  }
}
