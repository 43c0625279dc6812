package dev.tenon.connector.file;

import dev.tenon.format.FileFormat;
import dev.tenon.format.ReadSettings;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.NoteCounts.Note;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.layout.Footnotes;
import dev.tenon.format.layout.TotalsRow;
import dev.tenon.format.layout.TruncatedGrid;
import dev.tenon.format.table.TablePart;
import dev.tenon.option.LayoutOptions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Opens files by their formats and reads them through. It can be sent to a cluster. */
public record FileScanner(ReadSettings settings) implements Serializable {
  /** Reads several files at a time, on this machine. */
  List<TablePart> scan(FileListing listing, ScanJob job) {
    List<TablePart> parts = new ArrayList<>();
    try {
      job.map(
              listing.files().size(),
              index -> scan(listing.files().get(index), listing.isPattern(), job))
          .forEach(parts::addAll);
    } finally {
      job.release();
    }
    return parts;
  }

  private List<TablePart> scan(FileListing.Match file, boolean ofPattern, ScanJob job) {
    job.advance(0);
    FileFormat.Tables tables =
        FileFormats.toRead(file, settings.options())
            .open(file.address(), file.name(), settings, job);
    List<? extends Grid> grids = tables.grids();
    List<TablePart> parts =
        job.map(
            grids.size(), at -> scan(grids.get(at), label(file, grids.get(at), ofPattern), job));
    parts.get(0).scan().notes().addAll(tables.notes());
    tables.release().run();
    return parts;
  }

  /** What the source column says of a grid's rows: the name of its file, of its sheet, or both. */
  private String label(FileListing.Match file, Grid grid, boolean ofPattern) {
    if (!settings.options().content().isOneOfSeveral(grid.sheetName())) {
      return file.label();
    }
    return ofPattern ? file.label() + ":" + grid.sheetName() : grid.sheetName();
  }

  /** Reads one table through, less any notes and totals below it. */
  public TablePart scan(Grid whole, String label, ScanJob job) {
    CellRules rules = settings.rules();
    LayoutOptions.Totals totals = settings.options().layout().totals();
    Grid grid = whole;
    GridScan scan = grid.scan(rules, job);
    // A range that names its last row says where the table ends.
    if (whole.mayHaveTotals()
        && settings.options().rangeName() == null
        && settings.range().lastLine() == CellRange.ALL.lastLine()) {
      OptionalLong notes = Footnotes.find(grid, scan, job);
      if (notes.isPresent()) {
        grid = new TruncatedGrid(grid, scan, notes.getAsLong());
        scan = grid.scan(rules, job);
      }
    }
    if (whole.mayHaveTotals()
        && scan.survey().endsInTotals()
        && TotalsRow.mustDrop(
            grid, scan, totals == null ? null : totals == LayoutOptions.Totals.DROP, job)) {
      scan.notes().add(Note.TOTALS_DROPPED, 1);
      grid = new TruncatedGrid(grid, scan, scan.survey().lastLine());
      scan = grid.scan(rules, job);
    }
    return TablePart.of(grid, scan, label);
  }
}
