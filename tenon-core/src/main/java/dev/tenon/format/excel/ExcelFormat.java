package dev.tenon.format.excel;

import dev.tenon.format.FileFormat;
import dev.tenon.format.ReadSettings;
import dev.tenon.format.WriteSettings;
import dev.tenon.format.address.Address;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.option.LayoutOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Workbooks. The kinds that cannot be read are listed too, so that they are refused by name. */
public final class ExcelFormat implements FileFormat {
  @Override
  public List<String> extensions() {
    return List.of("xlsx", "xlsm", "xls", "xlsb", "ods");
  }

  @Override
  public String description() {
    return "workbooks";
  }

  @Override
  public Set<String> options() {
    Set<String> keys = new HashSet<>(LayoutOptions.KEYS);
    keys.addAll(List.of("sheet"));
    return keys;
  }

  @Override
  public Tables open(Address file, String name, ReadSettings settings, ScanJob job) {
    NoteCounts notes = new NoteCounts();
    SheetSelection sheets =
        new SheetSelection(Objects.requireNonNull(file.path()), name, settings, job);
    return new Tables(sheets.choose(notes, job), notes, sheets::forgetText);
  }

  @Override
  public boolean writes(String extension) {
    return extension.equals("xlsx");
  }

  @Override
  public void check(WriteSettings settings) {
    WorkbookWriter.checkSheetName(settings.options().sheetOrDefault());
  }

  @Override
  public Path write(Path rowsFile, long rows, WriteSettings settings, NoteCounts notes, ScanJob job)
      throws IOException {
    Path file = job.workspace().newFile("out");
    SheetWriter writer =
        new SheetWriter(
            settings.name() + ":" + settings.options().sheetOrDefault(), settings.columns());
    notes.add(NoteCounts.Note.KEPT_AS_TEXT, writer.write(rowsFile, rows, file, job));
    return file;
  }
}
