package dev.tenon.connector.file;

import dev.tenon.format.FileFormat;
import dev.tenon.format.csv.CsvFormat;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.json.JsonFormat;
import dev.tenon.option.Formulas;
import dev.tenon.option.LayoutOptions;
import dev.tenon.option.ReadOptions;
import dev.tenon.option.TextOptions;
import dev.tenon.option.WriteOptions;
import dev.tenon.plan.Source;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import dev.tenon.value.Names;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a file that is to be written again with more rows, unless that would lose some of it. */
final class ExistingRows {
  /** The length of a JSON file with no rows, which has no columns either. */
  private static final int EMPTY_LIST = "[\n]\n".length();

  private ExistingRows() {}

  /**
   * Null where there are no rows to add to.
   *
   * @param textColumns those to take as they are spelled
   * @param writes all of the run's
   */
  static @Nullable Source read(
      FileSources files, WriteOptions write, List<String> textColumns, List<WriteOptions> writes) {
    String location = write.location();
    Path path = files.target(location);
    FileFormat format = FileFormats.named(location);
    long size = path.toFile().length();
    if (format == null || size <= (format == JsonFormat.ARRAY ? EMPTY_LIST : 0)) {
      return null;
    }
    String sheet = format.hasSheets() ? write.sheetOrDefault() : null;
    if (sheet != null && !hasSheet(files, path, write, writes)) {
      return null;
    }
    ReadOptions plain =
        ReadOptions.of(location)
            .with("format", format.extensions().get(0))
            .with("sheet", sheet == null ? null : List.of(sheet))
            .with(
                "separator",
                format instanceof CsvFormat csv ? String.valueOf(csv.separator(write)) : null)
            .with("decimal", ".")
            .with("totals", LayoutOptions.Totals.KEEP)
            .with("formulas", write.keepFormulas() ? Formulas.KEEP : null);
    try {
      return readWhole(files, write, plain, textColumns, false);
    } catch (TenonException doubt) {
      // Rows that Tenon wrote may look like captions, notes or a second header.
      if (format instanceof CsvFormat || format.hasSheets()) {
        ReadOptions asWritten =
            plain
                .with("header_row", List.of("1"))
                .with("first_row", 2)
                .with("quotes", format.hasSheets() ? null : TextOptions.Quotes.STANDARD);
        try {
          return readWhole(files, write, asWritten, textColumns, true);
        } catch (TenonException notAsWritten) {
          doubt.addSuppressed(notAsWritten);
        }
      }
      throw doubt;
    }
  }

  private static Source readWhole(
      FileSources files,
      WriteOptions write,
      ReadOptions options,
      List<String> textColumns,
      boolean allAreRows) {
    String location = write.location();
    FileListing file = FileListing.one(files.target(location), location);
    NoteCounts notes = new NoteCounts();
    Source source;
    try {
      source = files.open(options, file, notes, allAreRows);
    } catch (TenonException e) {
      // A reader's fixes set options of a read, which a write does not have.
      throw new TenonException(
          e.problems().stream().map(each -> each.withFixes(List.of())).toList());
    }
    refuseOtherSeparator(source, write);
    Names names = new Names(source.columns().stream().map(Column::name).toList());
    List<String> text = textColumns.stream().filter(name -> !names.find(name).isEmpty()).toList();
    if (!text.isEmpty()) {
      notes = new NoteCounts();
      source = files.open(options.withText(text), file, notes, allAreRows);
    }
    List<String> losses = notes.losses();
    if (!losses.isEmpty()) {
      String change = " would change what it holds: " + String.join("; ", losses);
      throw Problem.of("adding to " + Wording.printable(location) + change)
          .exception(
              "to keep a column's spelling, declare it text under types:; else add to a file that holds only the table");
    }
    return source;
  }

  /** The file would pass for a table of one column. */
  private static void refuseOtherSeparator(Source source, WriteOptions write) {
    String header = source.columns().get(0).name();
    int other = header.chars().filter(c -> ",;|\t".indexOf(c) >= 0).findFirst().orElse(-1);
    if (FileFormats.named(write.location()) instanceof CsvFormat
        && write.separator() == null
        && source.columns().size() == 1
        && other >= 0) {
      String separator = Wording.quoted(Character.toString(other));
      throw Problem.of(
              Wording.printable(write.location()) + " has " + separator + " between its values")
          .withFixes(
              "add %s to the write",
              Fix.of("The separator is " + separator, "separator", Character.toString(other)))
          .exception();
    }
  }

  private static boolean hasSheet(
      FileSources files, Path path, WriteOptions write, List<WriteOptions> writes) {
    List<String> written =
        writes.stream()
            .filter(other -> other.location().equals(write.location()))
            .map(WriteOptions::sheetOrDefault)
            .toList();
    List<String> sheets = files.sheetNames(path, write.location());
    for (String sheet : sheets) {
      if (written.stream().noneMatch(sheet::equalsIgnoreCase)) {
        throw Problem.of(
                Wording.printable(write.location())
                    + " would be written afresh, without its sheet "
                    + Wording.quoted(sheet))
            .exception("name that sheet with sheet:, or add to a workbook of its own");
      }
    }
    return sheets.stream().anyMatch(write.sheetOrDefault()::equalsIgnoreCase);
  }
}
