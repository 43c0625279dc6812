package dev.tenon.table;

import dev.tenon.engine.Workspace;
import dev.tenon.plan.WriteOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.table.grid.Faults;
import dev.tenon.table.grid.Job;
import dev.tenon.table.grid.Notes;
import dev.tenon.table.grid.Notes.Note;
import dev.tenon.table.json.JsonWriter;
import dev.tenon.table.parquet.ParquetWriter;
import dev.tenon.table.text.DelimitedWriter;
import dev.tenon.table.text.Dialect;
import dev.tenon.table.text.Records;
import dev.tenon.table.workbook.SheetWriter;
import dev.tenon.table.workbook.WorkbookWriter;
import dev.tenon.value.Column;
import dev.tenon.value.Trait;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** One table on its way to a file, or to a sheet of one. */
public final class Output implements Sink {
  private final Path path;
  private final Target target;
  private final WriteOptions options;
  private final List<Column> columns;
  private final Workspace workspace;
  private final Format format;
  private final char separator;
  private @Nullable Path rowsFile;
  private @Nullable Path finished;

  Output(Path path, WriteOptions options, List<Column> columns, Workspace workspace) {
    this.path = path;
    this.target = Target.of(path, options.location());
    this.options = options;
    this.columns = List.copyOf(columns);
    this.workspace = workspace;
    this.format = formatOf(options.location());
    String given = options.separator();
    this.separator = given != null ? Dialect.separatorOf(given) : format == Format.TSV ? '\t' : ',';
    if (given != null && !format.isDelimited()) {
      throw Problem.of("separator: does not apply to " + target.name())
          .withHint("it is for delimited text")
          .exception();
    } else if (options.sheet() != null && format != Format.XLSX) {
      throw Problem.of("sheet: does not apply to " + target.name())
          .withHint("it is for .xlsx files")
          .exception();
    } else if (options.sheet() != null) {
      WorkbookWriter.checkSheetName(options.sheet());
    } else if (format == Format.PARQUET) {
      ParquetWriter.checkNames(columns, target.name());
    }
  }

  private static Format formatOf(String location) {
    Format format = Format.of(location);
    boolean writable =
        format != null
            && (format.isText()
                || location
                    .toLowerCase(Locale.ROOT)
                    .endsWith(format == Format.PARQUET ? ".parquet" : ".xlsx"));
    if (format == null || !writable) {
      throw Problem.of("Tenon does not write the format of " + Wording.printable(location))
          .withHint(
              "end its name in .csv, .tsv, .txt, .json or .jsonl (each also with .gz), .xlsx or .parquet")
          .exception();
    }
    return format;
  }

  /** Where the file will be. */
  public Path path() {
    return path;
  }

  /** Refuses to write over any of these files, which the run reads. */
  public void checkNotAmong(Collection<Path> readFiles) {
    target.checkNotAmong(readFiles);
  }

  @Override
  public Path rowsFile() {
    if (rowsFile == null) {
      rowsFile = workspace.newFile("csv");
    }
    return rowsFile;
  }

  /** Makes the file, aside, from the rows that the engine wrote. Gives notes for the summary. */
  @Override
  public List<String> finish(long rows) {
    Notes notes = new Notes();
    boolean gzip = Format.isGzip(options.location());
    try {
      if (!gzip && isAsTheEngineWroteIt()) {
        finished = rowsFile();
        return List.of();
      }
      Path file = workspace.newFile("out");
      Job job = new Job(workspace, "writing " + target.name(), Files.size(rowsFile()));
      if (format == Format.PARQUET) {
        notes.add(
            Note.KEPT_AS_TEXT, ParquetWriter.write(rowsFile(), columns, file, target.name(), job));
      } else if (format == Format.XLSX) {
        SheetWriter writer = new SheetWriter(target.name() + ":" + sheet(), columns);
        notes.add(Note.KEPT_AS_TEXT, writer.write(rowsFile(), rows, file, job));
      } else {
        writeText(file, gzip, notes, job);
      }
      finished = file;
    } catch (IOException e) {
      throw Faults.cannotUseScratch(e);
    }
    return notes.phrases();
  }

  private boolean isAsTheEngineWroteIt() throws IOException {
    // An engine leaves the line of a lone blank empty, and readers pass such lines over.
    boolean loneBlanks = columns.size() == 1 && columns.get(0).type().has(Trait.BLANKS);
    return format.isDelimited()
        && separator == ','
        && !loneBlanks
        && (options.keepFormulas() || !DelimitedWriter.mayNeedGuard(rowsFile(), columns));
  }

  private void writeText(Path file, boolean gzip, Notes notes, Job job) throws IOException {
    try (Records records = new Records(rowsFile(), job);
        OutputStream plain = Files.newOutputStream(file);
        OutputStream out = gzip ? new GZIPOutputStream(plain, 1 << 16) : plain) {
      if (format.isDelimited()) {
        notes.add(
            Note.GUARDS_ADDED,
            DelimitedWriter.write(records, columns, separator, !options.keepFormulas(), out));
      } else {
        JsonWriter.write(records, columns, format == Format.JSON, out);
      }
    }
  }

  void discard() {
    Commit.remove(rowsFile);
    Commit.remove(finished);
  }

  Target target() {
    return target;
  }

  boolean isSheet() {
    return format == Format.XLSX;
  }

  String sheet() {
    return sheetOf(options);
  }

  static String sheetOf(WriteOptions options) {
    return Objects.requireNonNullElse(options.sheet(), "Sheet1");
  }

  /** The finished file or, for a sheet, its XML. */
  Path finished() {
    if (finished == null) {
      throw new IllegalStateException(target.name() + " has not been finished");
    }
    return finished;
  }
}
