package dev.tenon.format.layout;

import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.GridSurvey;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.grid.ScanTask;
import dev.tenon.format.typing.FormatConventions;
import org.jspecify.annotations.Nullable;

/** A grid without its totals or notes from some line on, which have no say in the types either. */
public record TruncatedGrid(Grid whole, GridScan wholeScan, long line) implements Grid {

  @Override
  public GridScan scan(CellRules rules, ScanJob job) {
    GridSurvey survey = new GridSurvey(rules);
    ScanTask<GridSurvey> ofPiece =
        (piece, there) -> {
          GridSurvey own = new GridSurvey(rules);
          try (RowReader rows = rows(piece, there)) {
            own.addAll(rows);
          }
          return own;
        };
    job.spread(pieces(), ofPiece).forEach(own -> survey.append(own, 0));
    return new GridScan(wholeScan.header(), survey, null, wholeScan.notes());
  }

  @Override
  public RowReader rows(int piece, ScanJob job) {
    RowReader all = whole.rows(piece, job);
    return new RowReader() {
      @Override
      public @Nullable RowBuffer next() {
        RowBuffer row = all.next();
        return row == null || row.line >= line ? null : row;
      }

      @Override
      public NoteCounts notes() {
        return all.notes();
      }

      @Override
      public void close() {
        all.close();
      }
    };
  }

  @Override
  public int pieces() {
    return whole.pieces();
  }

  @Override
  public long rowsIn(int piece) {
    return whole.rowsIn(piece);
  }

  @Override
  public FormatConventions conventions() {
    return whole.conventions();
  }

  @Override
  public boolean mayHaveTotals() {
    return false;
  }

  @Override
  public String name() {
    return whole.name();
  }

  @Override
  public String place(long line, int field) {
    return whole.place(line, field);
  }
}
