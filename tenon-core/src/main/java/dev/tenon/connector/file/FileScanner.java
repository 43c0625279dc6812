package dev.tenon.connector.file;

import dev.tenon.format.Format;
import dev.tenon.format.ReadSettings;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.csv.CsvGrid;
import dev.tenon.format.csv.TextFile;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.NoteCounts.Note;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.json.JsonGrid;
import dev.tenon.format.layout.Footnotes;
import dev.tenon.format.layout.TotalsRow;
import dev.tenon.format.layout.TruncatedGrid;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The settings by which one file is read through, in a form that can be sent to a cluster. */
public record FileScanner(
    CellRules rules,
    CellRange window,
    String charset,
    @Nullable Character separator,
    boolean dropGuards,
    @Nullable Boolean dropTotals)
    implements Serializable {

  static FileScanner of(ReadSettings settings) {
    return new FileScanner(
        settings.rules(),
        settings.window(),
        settings.charset().name(),
        settings.separator(),
        !settings.options().keepFormulas(),
        settings.options().dropTotals());
  }

  /** Null for a format that is not text. */
  public @Nullable Grid openText(FileListing.Match file, ScanJob job) {
    Format format = Format.of(file.name());
    boolean gzip = Format.isGzip(file.name());
    if (format == null || format.isText()) {
      TextFile text = TextFile.of(file.address(), file.name(), gzip, Charset.forName(charset), job);
      return format == null || format.isDelimited()
          ? new CsvGrid(text, separator, window, dropGuards)
          : new JsonGrid(text, format == Format.JSON_LINES);
    } else if (gzip) {
      throw FileProblems.at(file.name(), "only text files are read from gzip", "unpack it first");
    }
    return null;
  }

  public TablePart scan(Grid whole, String label, ScanJob job) {
    Grid grid = whole;
    GridScan scan = grid.scan(rules, job);
    // A range that names its last row says where the table ends.
    if (whole.mayHaveTotals() && window.lastLine() == CellRange.ALL.lastLine()) {
      OptionalLong notes = Footnotes.find(grid, scan, job);
      if (notes.isPresent()) {
        grid = new TruncatedGrid(grid, scan, notes.getAsLong());
        scan = grid.scan(rules, job);
      }
    }
    if (whole.mayHaveTotals()
        && scan.survey().endsInTotals()
        && TotalsRow.mustDrop(grid, scan, dropTotals, job)) {
      scan.notes().add(Note.TOTALS_DROPPED, 1);
      grid = new TruncatedGrid(grid, scan, scan.survey().lastLine());
      scan = grid.scan(rules, job);
    }
    return TablePart.of(grid, scan, label);
  }
}
