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
record RowGroups(Address file, String name, List<String> header, List<GroupRange> ranges)
    implements Grid {

  /** Row groups from the first up to the limit. */
  record GroupRange(int first, int limit, long rowsAbove, long rows, long bytes)
      implements Serializable {
    GroupRange plus(GroupRange next) {
      return new GroupRange(first, next.limit, rowsAbove, rows + next.rows, bytes + next.bytes);
    }
  }

  /**
   * Joins neighbouring ranges, which start as one row group each, until each is about so many
   * bytes.
   */
  RowGroups inRangesOf(long bytes) {
    List<GroupRange> joined = new ArrayList<>();
    for (GroupRange range : ranges) {
      GroupRange last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last == null || last.bytes + range.bytes > bytes) {
        joined.add(range);
      } else {
        joined.set(joined.size() - 1, last.plus(range));
      }
    }
    return new RowGroups(file, name, header, joined);
  }

  @Override
  public GridScan scan(CellRules rules, ScanJob job) {
    ScanTask<GridSurvey> ofRange =
        (piece, taskJob) -> {
          GridSurvey survey = new GridSurvey(rules);
          try (RowReader rows = rows(piece, taskJob)) {
            survey.addAll(rows);
          }
          return survey;
        };
    GridSurvey all = new GridSurvey(rules);
    job.spread(ranges.size(), ofRange).forEach(survey -> all.append(survey, 0));
    return new GridScan(header, all, null, new NoteCounts());
  }

  @Override
  public int pieces() {
    return ranges.size();
  }

  @Override
  public long rowsIn(int piece) {
    return ranges.get(piece).rows;
  }

  @Override
  public RowReader rows(int piece, ScanJob job) {
    return ParquetRows.of(this, ranges.get(piece), job);
  }

  @Override
  public FormatConventions conventions() {
    return FormatConventions.PARQUET;
  }

  @Override
  public String place(long line, int field) {
    return name + ":row " + line;
  }
}
