package dev.tenon.table.workbook;

import dev.tenon.table.cell.CellRules;
import dev.tenon.table.cell.Row;
import dev.tenon.table.grid.CleanFile;
import dev.tenon.table.grid.Drafts;
import dev.tenon.table.grid.Faults;
import dev.tenon.table.grid.Grid;
import dev.tenon.table.grid.HeaderSearch;
import dev.tenon.table.grid.Job;
import dev.tenon.table.grid.Notes;
import dev.tenon.table.grid.Notes.Note;
import dev.tenon.table.grid.Rows;
import dev.tenon.table.grid.Scan;
import dev.tenon.table.grid.Survey;
import dev.tenon.table.grid.Window;
import dev.tenon.table.typing.Conventions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table in one sheet. */
public final class SheetGrid implements Grid {
  private static final int ENOUGH_BYTES = 1 << 20;

  private final Workbook workbook;
  private final int sheet;
  private final String name;
  private final Window window;

  SheetGrid(Workbook workbook, int sheet, String file, Window window) {
    this.workbook = workbook;
    this.sheet = sheet;
    this.name = file + ":" + workbook.sheetNames().get(sheet);
    this.window = window;
  }

  public String sheetName() {
    return workbook.sheetNames().get(sheet);
  }

  @Override
  public Scan scan(CellRules rules, Job job) {
    try (BelowHeader rows = rows(0, job)) {
      Survey survey = new Survey(rules);
      CleanFile draft = Drafts.survey(rows, rows.header.size(), survey, job);
      return new Scan(rows.header, survey, draft, rows.notes());
    }
  }

  @Override
  public BelowHeader rows(int piece, Job job) {
    Rows all = workbook.rows(sheet, window, job);
    try {
      return new BelowHeader(all);
    } catch (RuntimeException e) {
      all.close();
      throw e;
    }
  }

  @Override
  public Conventions conventions() {
    return Conventions.UNSEPARATED;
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
    return name + "!" + Window.letters(window.firstField() + field) + line;
  }

  /** The filled rows below the header, the first of which were read ahead to find it. */
  public final class BelowHeader implements Rows {
    private final Rows all;
    private final List<Row> ahead = new ArrayList<>();
    private final List<String> header;
    private int next;
    private long line;

    private BelowHeader(Rows all) {
      this.all = all;
      List<Boolean> afterGap = new ArrayList<>();
      long bytes = 0;
      for (Row row;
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
    public @Nullable Row next() {
      Row row = next < ahead.size() ? ahead.get(next++) : nextFilled();
      if (row == null) {
        return null;
      }
      all.notes().add(Note.EMPTY_ROWS, Math.max(0, row.line - line - 1));
      line = row.line;
      return checked(row);
    }

    private @Nullable Row nextFilled() {
      Row row = all.next();
      while (row != null && row.isEmpty()) {
        row = all.next();
      }
      return row;
    }

    private Row checked(Row row) {
      for (int field = 0; field < row.count; field++) {
        if (SheetCells.isUnsaved(row, field)) {
          throw Faults.at(
              place(row.line, field),
              "the cell holds a formula whose value was never worked out",
              "open the workbook in a spreadsheet program and save it, or leave the cell out with range:");
        }
      }
      return row;
    }

    @Override
    public Notes notes() {
      return all.notes();
    }

    @Override
    public void close() {
      all.close();
    }
  }
}
