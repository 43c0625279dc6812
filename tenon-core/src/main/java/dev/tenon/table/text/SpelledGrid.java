package dev.tenon.table.text;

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
import dev.tenon.table.typing.Conventions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A typed table, such as a Parquet file's or a database's, spelled out as CSV for the run. */
public final class SpelledGrid implements Grid {
  private static final int BOUNDARY_BYTES = 4 << 20;

  private final String name;
  private final Path text;
  private final List<Field> fields;

  /**
   * One column.
   *
   * @param storage {@link Marks#TYPED} or {@link Marks#STRING}
   * @param text whether it is text whatever its cells look like
   */
  public record Field(String name, int storage, boolean text) {}

  public SpelledGrid(String name, Path text, List<Field> fields) {
    this.name = name;
    this.text = text;
    this.fields = fields;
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

  /** Whether the source's schema says that the field is text. */
  public boolean isText(int field) {
    return fields.get(field).text();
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
    private final int[] storage = fields.stream().mapToInt(Field::storage).toArray();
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
