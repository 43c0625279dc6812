package dev.tenon.spark.files.parquet;

import dev.tenon.format.address.Address;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.GridSurvey;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.grid.ScanTask;
import dev.tenon.format.typing.FormatConventions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The table in a Parquet file, which is read a few row groups at a time. */
record RowGroups(Address file, String name, List<String> header, List<GroupRange> runs)
    implements Grid {

  /** Row groups from the first up to the limit. */
  record GroupRange(int first, int limit, long rowsAbove, long rows, long bytes)
      implements Serializable {}

  /** Each group is a run of its own. This puts together those that are too small for a task. */
  RowGroups inRunsOf(long bytes) {
    List<GroupRange> joined = new ArrayList<>();
    for (GroupRange run : runs) {
      GroupRange last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last == null || last.bytes + run.bytes > bytes) {
        joined.add(run);
      } else {
        joined.set(
            joined.size() - 1,
            new GroupRange(
                last.first,
                run.limit,
                last.rowsAbove,
                last.rows + run.rows,
                last.bytes + run.bytes));
      }
    }
    return new RowGroups(file, name, header, joined);
  }

  @Override
  public GridScan scan(CellRules rules, ScanJob job) {
    ScanTask<GridSurvey> ofRun =
        (piece, there) -> {
          GridSurvey survey = new GridSurvey(rules);
          try (RowReader rows = rows(piece, there)) {
            survey.addAll(rows);
          }
          return survey;
        };
    GridSurvey all = new GridSurvey(rules);
    job.spread(runs.size(), ofRun).forEach(survey -> all.append(survey, 0));
    return new GridScan(header, all, null, new NoteCounts());
  }

  @Override
  public int pieces() {
    return runs.size();
  }

  @Override
  public long rowsIn(int piece) {
    return runs.get(piece).rows;
  }

  @Override
  public RowReader rows(int piece, ScanJob job) {
    return ParquetRows.of(this, runs.get(piece), job);
  }

  @Override
  public FormatConventions conventions() {
    return FormatConventions.PARQUET;
  }

  @Override
  public boolean mayHaveTotals() {
    return false;
  }

  @Override
  public String place(long line, int field) {
    return name + ":row " + line;
  }
}
