package dev.tenon.connector.file;

import dev.tenon.connector.file.FileListing.Match;
import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.format.Format;
import dev.tenon.format.ReadSettings;
import dev.tenon.format.excel.SheetGrid;
import dev.tenon.format.excel.SheetSelection;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.parquet.ParquetGrid;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens each file by its format and reads it through, several at a time. */
final class PartScanner implements AutoCloseable {
  private final FileListing location;
  private final ReadSettings settings;
  private final FileScanner scanner;
  private final ScanJob job;
  private @Nullable DuckDb engine;

  PartScanner(FileListing location, ReadSettings settings, ScanJob job) {
    this.location = location;
    this.settings = settings;
    this.scanner = FileScanner.of(settings);
    this.job = job;
  }

  List<TablePart> scan() {
    List<Match> files = location.files();
    List<TablePart> parts = new ArrayList<>();
    for (List<TablePart> ofFile : job.map(files.size(), index -> scan(files.get(index)))) {
      parts.addAll(ofFile);
    }
    return parts;
  }

  private List<TablePart> scan(Match file) {
    job.advance(0);
    Grid text = scanner.openText(file, job);
    if (text == null && Format.of(file.name()) != Format.PARQUET) {
      return scanSheets(file);
    }
    return List.of(scanner.scan(text == null ? openParquet(file) : text, file.label(), job));
  }

  private List<TablePart> scanSheets(Match file) {
    NoteCounts notes = new NoteCounts();
    SheetSelection sheets = new SheetSelection(file.path(), file.name(), settings.window(), job);
    List<SheetGrid> grids = sheets.choose(settings.options().sheet(), notes, job);
    List<TablePart> parts =
        job.map(
            grids.size(),
            index -> scanner.scan(grids.get(index), label(file, grids.get(index)), job));
    parts.get(0).scan().notes().addAll(notes);
    sheets.forgetText();
    return parts;
  }

  private String label(Match file, SheetGrid sheet) {
    if (!SheetSelection.ALL.equals(settings.options().sheet())) {
      return file.label();
    }
    return location.isPattern() ? file.label() + ":" + sheet.sheetName() : sheet.sheetName();
  }

  private synchronized Grid openParquet(Match file) {
    if (engine == null) {
      engine = new DuckDb(job.workspace());
    }
    return ParquetGrid.open(file.path(), file.name(), engine, job);
  }

  @Override
  public synchronized void close() {
    if (engine != null) {
      engine.close();
    }
  }
}
