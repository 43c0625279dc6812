package dev.tenon.connector.file;

import dev.tenon.format.FileFormat;
import dev.tenon.format.ReadSettings;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.layout.BodyCheck;
import dev.tenon.format.layout.FreeFormGrid;
import dev.tenon.format.table.TablePart;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Opens files by their formats and reads them through. It can be sent to a cluster.
 *
 * @param allAreRows whether every line below the header is a row, as in a file that Tenon wrote
 */
public record FileScanner(ReadSettings settings, boolean allAreRows) implements Serializable {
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

  /** Reads one table through, less the lines that are no rows of it. */
  public TablePart scan(Grid grid, String label, ScanJob job) {
    if (allAreRows) {
      GridScan scan = grid.scan(settings.rules(), job);
      refuseIrregularLines(grid, job);
      return TablePart.of(grid, scan, label);
    } else if (grid instanceof FreeFormGrid freeForm) {
      BodyCheck.Checked table =
          BodyCheck.read(freeForm, settings.rules(), settings.options().layout(), job);
      return TablePart.of(table.grid(), table.scan(), label);
    }
    return TablePart.of(grid, grid.scan(settings.rules(), job), label);
  }

  /** An empty row, or more cells than the header has, may set a line apart from the table. */
  private static void refuseIrregularLines(Grid grid, ScanJob job) {
    for (int piece = 0; piece < grid.pieces(); piece++) {
      try (RowReader rows = grid.rows(piece, job)) {
        for (RowBuffer row; (row = rows.next()) != null; ) {
          if (row.afterGap || row.isProse) {
            throw FileProblems.at(
                grid.place(row.line, 0),
                "this line may be no row of the table",
                "use a file that holds only the table");
          }
        }
      }
    }
  }
}
