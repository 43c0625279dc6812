package dev.tenon.format.grid;

import dev.tenon.format.cell.CellClassifier;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.typing.ColumnSurvey;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a run of rows holds, field by field. */
public final class GridSurvey implements Serializable {
  /** One that comes back from a cluster is only appended to others. */
  private final transient CellClassifier reader;

  private ColumnSurvey[] columns = new ColumnSurvey[0];
  private long rows;
  private boolean endsInTotals;
  private boolean endsInLoneCell;
  private long lastLine;

  public GridSurvey(CellRules rules) {
    reader = new CellClassifier(rules);
  }

  public void add(RowBuffer row) {
    int count = row.count;
    if (count > columns.length) {
      widen(count);
    }
    byte[] bytes = row.bytes;
    int[] starts = row.starts;
    int[] ends = row.ends;
    int[] marks = row.marks;
    int worded = 0;
    for (int field = 0; field < count; field++) {
      if (starts[field] < ends[field]) {
        worded += (marks[field] & (CellFlags.LETTER | CellFlags.DIGIT)) != 0 ? 1 : 0;
        columns[field].add(reader, bytes, starts[field], ends[field], marks[field], row.line);
      }
    }
    rows++;
    lastLine = row.line;
    endsInTotals = TotalsLabel.isIn(row);
    endsInLoneCell = worded <= 1;
  }

  /** Takes in all that is left of the rows. */
  public void addAll(RowReader rest) {
    for (@Nullable RowBuffer row; (row = rest.next()) != null; ) {
      add(row);
    }
  }

  /** Takes in the survey of later rows, whose lines were counted from this far down. */
  public void append(GridSurvey later, long lines) {
    append(later, lines, IntUnaryOperator.identity());
  }

  /** Likewise, where it has its fields in other places. */
  public void append(GridSurvey later, long lines, IntUnaryOperator ownField) {
    for (int field = later.width() - 1; field >= 0; field--) {
      int own = ownField.applyAsInt(field);
      if (own >= columns.length) {
        widen(own + 1);
      }
      columns[own].append(later.columns[field], lines);
    }
    if (later.rows > 0) {
      rows += later.rows;
      lastLine = later.lastLine + lines;
      endsInTotals = later.endsInTotals;
      endsInLoneCell = later.endsInLoneCell;
    }
  }

  private void widen(int width) {
    int old = columns.length;
    columns = Arrays.copyOf(columns, Math.max(old, width));
    for (int field = old; field < width; field++) {
      columns[field] = new ColumnSurvey();
    }
  }

  public ColumnSurvey column(int field) {
    return field < columns.length ? columns[field] : new ColumnSurvey();
  }

  public int width() {
    return columns.length;
  }

  public long rows() {
    return rows;
  }

  public long lastLine() {
    return lastLine;
  }

  /** Whether the last row is labelled as a total. */
  public boolean endsInTotals() {
    return endsInTotals;
  }

  /** Whether the last row has letters or digits in one cell at most, as a note has. */
  public boolean endsInLoneCell() {
    return endsInLoneCell;
  }
}
