package dev.tenon.table.parquet;

import dev.tenon.engine.DuckDb;
import dev.tenon.table.cell.CellRules;
import dev.tenon.table.cell.Marks;
import dev.tenon.table.cell.Row;
import dev.tenon.table.grid.CleanFile;
import dev.tenon.table.grid.Faults;
import dev.tenon.table.grid.Grid;
import dev.tenon.table.grid.Job;
import dev.tenon.table.grid.Limits;
import dev.tenon.table.grid.Notes;
import dev.tenon.table.grid.Rows;
import dev.tenon.table.grid.Scan;
import dev.tenon.table.grid.Survey;
import dev.tenon.table.parquet.ParquetColumns.Field;
import dev.tenon.table.text.Records;
import dev.tenon.table.typing.Conventions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The table in a Parquet file, which DuckDB spells out as text. */
public final class ParquetGrid implements Grid {
  private static final int BOUNDARY_BYTES = 4 << 20;

  private final String name;
  private final Path text;
  private final List<Field> fields;

  public ParquetGrid(Path path, String name, DuckDb engine, Job job) {
    this.name = name;
    this.text = job.newFile();
    try {
      ParquetColumns columns = new ParquetColumns(engine, path, name);
      fields = columns.fields();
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
    } catch (DuckDb.Failure e) {
      String reason = Faults.reason(e).replace(path.toString(), name);
      throw Faults.at(
          name, "it is not a whole Parquet file: " + reason, "download or write it again");
    }
  }

  @Override
  public Scan scan(CellRules rules, Job job) {
    Survey survey = new Survey(rules);
    List<Long> boundaries = new ArrayList<>();
    try (Spelled rows = new Spelled(job)) {
      Records records = rows.records;
      boundaries.add(records.offset());
      int marks = 0;
      for (Row row; (row = rows.next()) != null; ) {
        survey.add(row);
        marks |= records.marks();
        if (records.offset() - boundaries.get(boundaries.size() - 1) > BOUNDARY_BYTES) {
          boundaries.add(records.offset());
        }
      }
      boundaries.add(records.offset());
      CleanFile file =
          new CleanFile(
              text,
              ',',
              fields.size(),
              (marks & Marks.QUOTED) != 0,
              records.isMultiline(),
              records.longestRecord(),
              true,
              boundaries);
      // A blank in the only column is an empty line, which an engine would pass over.
      return new Scan(
          fields.stream().map(Field::name).toList(),
          survey,
          fields.size() > 1 ? file : null,
          rows.notes());
    }
  }

  @Override
  public Rows rows(int piece, Job job) {
    return new Spelled(job);
  }

  @Override
  public Conventions conventions() {
    return Conventions.PARQUET;
  }

  @Override
  public boolean mayHaveTotals() {
    return false;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String place(long line, int field) {
    return name + ":row " + line;
  }

  private final class Spelled implements Rows {
    private final Records records;
    private final int[] storage =
        fields.stream().mapToInt(field -> field.typed() ? Marks.TYPED : Marks.STRING).toArray();
    private long count;

    Spelled(Job job) {
      try {
        records = new Records(text, job);
      } catch (IOException e) {
        throw Faults.cannotRead(name, e);
      }
    }

    @Override
    public @Nullable Row next() {
      try {
        Row row = records.next();
        if (row != null) {
          row.line = ++count;
          for (int field = 0; field < row.count; field++) {
            row.marks[field] |= storage[field];
          }
          if (records.longestRecord() > Limits.ROW_BYTES) {
            throw Limits.rowTooLong(place(count, 0)).exception();
          }
        }
        return row;
      } catch (IOException e) {
        throw Faults.cannotRead(name, e);
      }
    }

    @Override
    public Notes notes() {
      return new Notes();
    }

    @Override
    public void close() {
      records.close();
    }
  }
}
