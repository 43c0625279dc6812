package dev.tenon.format.excel;

import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.CleanFile;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.GridSurvey;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.NoteCounts.Note;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.grid.SpeculativeCopies;
import dev.tenon.format.layout.HeaderSearch;
import dev.tenon.format.typing.FormatConventions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table in one sheet. */
final class SheetGrid implements Grid {
  private static final int ENOUGH_BYTES = 1 << 20;

  private final Workbook workbook;
  private final int sheet;
  private final String name;
  private final CellRange window;

  SheetGrid(Workbook workbook, int sheet, String file, CellRange window) {
    this.workbook = workbook;
    this.sheet = sheet;
    this.name = file + ":" + workbook.sheetNames().get(sheet);
    this.window = window;
  }

  @Override
  public String sheetName() {
    return workbook.sheetNames().get(sheet);
  }

  @Override
  public GridScan scan(CellRules rules, ScanJob job) {
    try (BelowHeader rows = rows(0, job)) {
      GridSurvey survey = new GridSurvey(rules);
      CleanFile draft = SpeculativeCopies.survey(rows, rows.header.size(), survey, job);
      return new GridScan(rows.header, survey, draft, rows.notes());
    }
  }

  @Override
  public BelowHeader rows(int piece, ScanJob job) {
    RowReader all = workbook.rows(sheet, window, job);
    try {
      return new BelowHeader(all);
    } catch (RuntimeException e) {
      all.close();
      throw e;
    }
  }

  @Override
  public FormatConventions conventions() {
    return FormatConventions.UNSEPARATED;
  }

  @Override
  public boolean mayHaveTotals() {
    return true;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String place(long line, int field) {
    return name + "!" + CellRange.letters(window.firstField() + field) + line;
  }

  /** The filled rows below the header, the first of which were read ahead to find it. */
  final class BelowHeader implements RowReader {
    private final RowReader all;
    private final List<RowBuffer> ahead = new ArrayList<>();
    private final List<String> header;
    private int next;
    private long line;

    private BelowHeader(RowReader all) {
      this.all = all;
      List<Boolean> afterGap = new ArrayList<>();
      long bytes = 0;
      for (RowBuffer row;
          ahead.size() < HeaderSearch.SAMPLE
              && (ahead.size() < 3 || bytes < ENOUGH_BYTES)
              && (row = nextFilled()) != null; ) {
        afterGap.add(row.line > line + 1);
        ahead.add(row.copy());
        line = row.line;
        bytes += row.size();
      }
      int found = new HeaderSearch(ahead, afterGap).settle(name, window);
      header = HeaderSearch.names(checked(ahead.get(found)));
      line = ahead.get(found).line;
      next = found + 1;
      all.notes().add(Note.ROWS_ABOVE, found);
    }

    @Override
    public @Nullable RowBuffer next() {
      RowBuffer row = next < ahead.size() ? ahead.get(next++) : nextFilled();
      if (row == null) {
        return null;
      }
      all.notes().add(Note.EMPTY_ROWS, Math.max(0, row.line - line - 1));
      line = row.line;
      return checked(row);
    }

    private @Nullable RowBuffer nextFilled() {
      RowBuffer row = all.next();
      while (row != null && row.isEmpty()) {
        row = all.next();
      }
      return row;
    }

    private RowBuffer checked(RowBuffer row) {
      for (int field = 0; field < row.count; field++) {
        if (SheetCells.isUnsaved(row, field)) {
          throw FileProblems.at(
              place(row.line, field),
              "the cell holds a formula whose value was never worked out",
              "open the workbook in a spreadsheet program and save it, or leave the cell out with range:");
        }
      }
      return row;
    }

    @Override
    public NoteCounts notes() {
      return all.notes();
    }

    @Override
    public void close() {
      all.close();
    }
  }
}
