package dev.tenon.table.parquet;

import dev.tenon.engine.DuckDb;
import dev.tenon.table.cell.Marks;
import dev.tenon.table.grid.Faults;
import dev.tenon.table.grid.Grid;
import dev.tenon.table.grid.Job;
import dev.tenon.table.parquet.ParquetColumns.Field;
import dev.tenon.table.text.SpelledGrid;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The table in a Parquet file, which DuckDB spells out as text. */
public final class ParquetGrid {
  private ParquetGrid() {}

  public static Grid open(Path path, String name, DuckDb engine, Job job) {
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
      return new SpelledGrid(
          name,
          text,
          fields.stream()
              .map(
                  field ->
                      new SpelledGrid.Field(
                          field.name(), field.typed() ? Marks.TYPED : Marks.STRING, false))
              .toList());
    } catch (DuckDb.Failure e) {
      String reason = Faults.reason(e).replace(path.toString(), name);
      throw Faults.at(
          name, "it is not a whole Parquet file: " + reason, "download or write it again");
    }
  }
}
