package dev.tenon.connector.file.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.table.PartAlignment;
import dev.tenon.format.table.TablePart;
import dev.tenon.format.typing.CellNormalizer;
import dev.tenon.format.typing.TypedColumn;
import dev.tenon.plan.CleanCsv;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs of rows in the user's files, which are lined up and respelled each time they are read. */
public record FileSplit(List<Run> runs) implements TableSplit {
  /** Roughly what a cell takes in a file. */
  private static final int CELL_BYTES = 6;

  /**
   * How one file's rows become the table's.
   *
   * @param fields for each column, as {@link PartAlignment#field}
   * @param respellings by column, for those that need one
   */
  record Shape(
      Grid grid, List<Integer> fields, Map<Integer, CellNormalizer.Rule> respellings, String label)
      implements Serializable {}

  /** One of a grid's pieces. */
  record Run(Shape shape, int split, long rows) implements Serializable {}

  /** All the table's rows, in pieces of about so many bytes. */
  public static List<FileSplit> of(
      List<TablePart> parts, PartAlignment alignment, List<TypedColumn> columns, long bytes) {
    List<Run> runs = new ArrayList<>();
    for (int index = 0; index < parts.size(); index++) {
      TablePart part = parts.get(index);
      List<Integer> fields = new ArrayList<>();
      Map<Integer, CellNormalizer.Rule> respellings = new HashMap<>();
      for (int column = 0; column < alignment.width(); column++) {
        fields.add(alignment.field(index, column));
        if (fields.get(column) >= 0 && !columns.get(column).isClean(index)) {
          respellings.put(column, columns.get(column).respelling(index));
        }
      }
      Shape shape = new Shape(part.grid(), fields, respellings, part.label());
      long left = part.rows();
      for (int split = 0; left > 0; split++) {
        long rows = Math.min(left, part.grid().rowsIn(split));
        if (rows > 0) {
          runs.add(new Run(shape, split, rows));
        }
        left -= rows;
      }
    }
    return TaskBatches.of(runs, run -> run.rows * alignment.width() * CELL_BYTES, bytes).stream()
        .map(FileSplit::new)
        .toList();
  }

  @Override
  public long rows() {
    return runs.stream().mapToLong(Run::rows).sum();
  }

  public boolean needsRespelling() {
    return runs.stream().anyMatch(run -> !run.shape.respellings.isEmpty());
  }

  @Override
  public RowReader open(ScanJob job) {
    return new Cleaned(runs.iterator(), job);
  }

  /** Refuses a cell that does not fit its column. Gives what was found, by column. */
  public Map<Integer, CellNormalizer.Tally> respell(ScanJob job) {
    try (Cleaned rows = new Cleaned(runs.iterator(), job)) {
      while (rows.next() != null) {
        // The normalizers keep count.
      }
      return rows.tallies;
    }
  }

  /** The first row that holds the text in that column, or -1. */
  long find(String text, int column, ScanJob job) {
    try (RowReader rows = open(job)) {
      long index = 0;
      for (RowBuffer row; (row = rows.next()) != null; index++) {
        if (row.text(column).equals(text)) {
          return index;
        }
      }
      return -1;
    }
  }

  private static final class Cleaned implements RowReader {
    private final Iterator<Run> runs;
    private final ScanJob job;
    private final RowBuffer clean = new RowBuffer();
    private final Map<Integer, CellNormalizer.Tally> tallies = new HashMap<>();
    private @Nullable RowReader rows;
    private @Nullable CellNormalizer[] normalizers = {};
    private int[] fields = {};
    private String name = "";
    private byte[] label = {};
    private long left;

    Cleaned(Iterator<Run> runs, ScanJob job) {
      this.runs = runs;
      this.job = job;
    }

    @Override
    public @Nullable RowBuffer next() {
      while (true) {
        RowBuffer row = rows == null ? null : rows.next();
        if ((row == null) != (left == 0)) {
          throw FileProblems.changed(name);
        } else if (row != null) {
          left--;
          return cleaned(row);
        }
        close();
        if (!runs.hasNext()) {
          return null;
        }
        start(runs.next());
      }
    }

    private void start(Run run) {
      Shape shape = run.shape;
      fields = shape.fields.stream().mapToInt(Integer::intValue).toArray();
      normalizers = new CellNormalizer[fields.length];
      shape.respellings.forEach(
          (column, rule) ->
              normalizers[column] =
                  new CellNormalizer(
                      rule, tallies.computeIfAbsent(column, any -> new CellNormalizer.Tally())));
      name = shape.grid.name();
      label = shape.label.getBytes(UTF_8);
      left = run.rows;
      rows = shape.grid.rows(run.split, job);
    }

    private RowBuffer cleaned(RowBuffer row) {
      clean.clear(row.line);
      clean.pad(fields.length);
      for (int column = 0; column < fields.length; column++) {
        int field = fields[column];
        CellNormalizer normalizer = normalizers[column];
        if (normalizer != null) {
          normalizer.respell(row);
          clean.put(column, normalizer.bytes(), normalizer.start(), normalizer.end(), 0);
        } else if (field == CleanCsv.LABEL) {
          clean.put(column, label, 0, label.length, 0);
        } else if (field >= 0 && field < row.count) {
          clean.put(column, row.bytes, row.starts[field], row.ends[field], 0);
        }
      }
      return clean;
    }

    @Override
    public void close() {
      if (rows != null) {
        rows.close();
        rows = null;
      }
    }
  }
}
