package dev.tenon.connector.file;

import dev.tenon.engine.Workspace;
import dev.tenon.format.ExistingTable;
import dev.tenon.format.FileFormat;
import dev.tenon.format.ReadSettings;
import dev.tenon.format.address.LocalAddress;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.CsvFormat;
import dev.tenon.format.csv.TextExcerpt;
import dev.tenon.format.csv.TextFormat;
import dev.tenon.format.csv.TextPatch;
import dev.tenon.format.excel.ExcelFormat;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.LineRole;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.grid.SkippedLine;
import dev.tenon.format.json.JsonFormat;
import dev.tenon.format.layout.FreeFormGrid;
import dev.tenon.format.table.TableAssembler;
import dev.tenon.format.table.TablePart;
import dev.tenon.format.typing.KnownSpellings;
import dev.tenon.option.Formulas;
import dev.tenon.option.LayoutOptions;
import dev.tenon.option.ReadOptions;
import dev.tenon.option.TextOptions;
import dev.tenon.option.WriteOptions;
import dev.tenon.plan.Source;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import dev.tenon.value.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the table that a write adds to. A write has few of a read's options, so the columns of the
 * new rows help to choose between the ways to read the file.
 */
final class ExistingRows {
  /** The length of a JSON file with no rows, which has no columns either. */
  private static final int EMPTY_LIST = "[\r\n]\r\n".length();

  /** The options that say the same of a file on a write as on a read. */
  private static final List<String> SHARED =
      List.of("separator", "encoding", "decimal", "date_format");

  /** So many of an excerpt's last rows must be like the others. */
  private static final int LAST_ROWS = 10;

  private final Workspace workspace;
  private final Path path;
  private final FileFormat format;
  private final WriteOptions write;
  private final NewColumns incoming;

  /** The table, as the compiler and as the format need it. */
  record Found(Source source, ExistingTable table, NoteCounts notes) {}

  private ExistingRows(
      Workspace workspace, Path path, FileFormat format, WriteOptions write, NewColumns incoming) {
    this.workspace = workspace;
    this.path = path;
    this.format = format;
    this.write = write;
    this.incoming = incoming;
  }

  /**
   * Null where there is no table to add to.
   *
   * @param incoming the columns of the new rows
   * @param textColumns those to take as they are spelled
   */
  static @Nullable Found read(
      FileSources files, WriteOptions write, List<Column> incoming, List<String> textColumns) {
    String location = write.location();
    Path path = files.target(location);
    FileFormat format = FileFormats.named(location);
    if (format == null || path.toFile().length() <= (format == JsonFormat.ARRAY ? EMPTY_LIST : 0)) {
      return null;
    } else if (format.hasSheets()) {
      List<String> sheets = files.sheetNames(path, location);
      write = write.at(location, ExcelFormat.sheetFor(write, sheets));
      if (sheets.stream().noneMatch(write.sheetOrDefault()::equalsIgnoreCase)) {
        return null;
      }
    }
    try {
      return new ExistingRows(
              files.workspace(), path, format, write, new NewColumns(incoming, textColumns))
          .find();
    } catch (TenonException e) {
      throw new TenonException(e.problems().stream().map(ExistingRows::forWrite).toList());
    }
  }

  /** Keeps the fixes that a write can take. */
  private static Problem forWrite(Problem problem) {
    String hint = problem.hint();
    return problem
        .withFixes(
            problem.fixes().stream().filter(fix -> SHARED.containsAll(fix.set().keySet())).toList())
        .withHint(hint == null ? null : hint.replace("the read", "the write"));
  }

  private Found find() {
    ReadOptions options = options();
    Found excerpt = excerpt(options);
    if (excerpt != null) {
      return excerpt;
    }
    Found found;
    try {
      found = read(path, write.location(), options, false);
      refuseIfHeadless(found);
    } catch (TenonException doubt) {
      return asWritten(options).filter(this::sharesName).orElseThrow(() -> doubt);
    }
    if (!(found.table().opened() instanceof FreeFormGrid grid)) {
      return found;
    }
    refuseOtherSeparator(found);
    if (!sharesName(found) && !grid.head().isPlain()) {
      return asWritten(options)
          .filter(this::sharesName)
          .orElseThrow(
              () ->
                  FileProblems.at(
                      grid.place(grid.head().firstLine(), 0),
                      "this seems to be the header, but it names none of the new columns",
                      "rename the new columns to match, or write to another file"));
    }
    Optional<SkippedLine> below = lineBelow(found);
    boolean skips = !grid.head().isPlain() || found.table().body() != grid;
    if (skips && below.filter(line -> line.role() == LineRole.TOTAL).isEmpty()) {
      Optional<Found> plain = asWritten(options).filter(this::fits);
      if (plain.isPresent()) {
        return plain.get();
      }
    }
    if (below.isPresent()) {
      throw FileProblems.at(
          grid.place(below.get().line(), 0),
          "rows cannot be added to a table that has a %s below it: %s"
              .formatted(below.get().role().label(), Wording.quoted(below.get().text())),
          "move it above the header or out of the file, or write to another file");
    }
    return found;
  }

  private ReadOptions options() {
    ReadOptions options =
        ReadOptions.of(write.location())
            .with("format", format.extensions().get(0))
            .with("sheet", format.hasSheets() ? List.of(write.sheetOrDefault()) : null)
            .with("totals", LayoutOptions.Totals.DROP)
            .with("captions", LayoutOptions.Captions.KEEP)
            .with("formulas", write.keepFormulas() ? Formulas.KEEP : null)
            .with("separator", write.separator())
            .with("decimal", write.file().decimal())
            .with("date_format", write.file().dateFormat());
    return format instanceof TextFormat
        ? options.with(
            "encoding", TextPatch.charsetOf(path, write.location(), write.file().encoding()).name())
        : options;
  }

  /** The start and the end of a large file, if they show all that an append needs to know. */
  private @Nullable Found excerpt(ReadOptions options) {
    if (write.mode() != WriteOptions.Mode.APPEND || !(format instanceof TextFormat text)) {
      return null;
    }
    ScanJob job = new ScanJob(workspace, "reading " + write.location(), path.toFile().length());
    Path excerpt = TextExcerpt.of(path, text, options, job);
    try {
      Found found = excerpt == null ? null : read(excerpt, "excerpt", options, false);
      // The rows that were left out may fill a column that is empty here.
      return found != null
              && fits(found)
              && incoming.haveSpellingsIn(found.source())
              && endsPlainly(found.table(), job)
          ? found
          : null;
    } catch (TenonException e) {
      // The whole file will show whether the fault is its own, or came of cutting it.
      return null;
    }
  }

  /** Whether a row holds totals depends on all the rows above it. */
  private static boolean endsPlainly(ExistingTable table, ScanJob job) {
    if (!(table.opened() instanceof FreeFormGrid grid)) {
      return true;
    }
    Predicate<RowBuffer> isOdd = grid.head().screen(table.settings().rules());
    long plain = 0;
    try (RowReader rows = grid.rows(grid.pieces() - 1, job)) {
      for (RowBuffer row; (row = rows.next()) != null; ) {
        plain = isOdd.test(row) ? 0 : plain + 1;
      }
    }
    return grid.head().hasHeader() && plain >= LAST_ROWS;
  }

  /** Rows that Tenon wrote may look like titles, comments or a second header. */
  private Optional<Found> asWritten(ReadOptions options) {
    if (!(format instanceof CsvFormat || format.hasSheets())) {
      return Optional.empty();
    }
    ReadOptions plain = options.with("header_row", List.of("1")).with("first_row", 2);
    ReadOptions spelled =
        format instanceof CsvFormat csv
            ? plain
                .with("quotes", TextOptions.Quotes.STANDARD)
                .with("separator", String.valueOf(csv.separator(write)))
            : plain;
    return new Problems()
        .attempt(
            () -> {
              Found found = read(path, write.location(), spelled, true);
              refuseOtherSeparator(found);
              return found;
            })
        .filter(found -> found.notes().count(NoteCounts.Note.UNNAMED_COLUMNS) == 0)
        .filter(
            found -> format.hasSheets() || found.notes().count(NoteCounts.Note.SHORT_ROWS) == 0);
  }

  private Found read(Path file, String name, ReadOptions options, boolean allAreRows) {
    long bytes = file.toFile().length();
    ScanJob job = new ScanJob(workspace, "reading " + write.location(), bytes);
    ReadSettings settings = ReadSettings.of(options).needing(incoming.names());
    Grid opened;
    TablePart part;
    try {
      FileFormat.Tables tables = format.open(new LocalAddress(file), name, settings, job);
      opened = tables.grids().get(0);
      part = new FileScanner(settings, allAreRows).scan(opened, name, job);
      tables.release().run();
    } finally {
      job.release();
    }
    Names names = new Names(part.names());
    List<String> text =
        incoming.asText().stream().filter(each -> !names.find(each).isEmpty()).toList();
    NoteCounts notes = new NoteCounts();
    Source source =
        new TableAssembler(
                List.of(part),
                ReadSettings.of(options.withText(text)),
                false,
                new KnownSpellings(""))
            .assemble(List.of(file), notes, bytes, workspace);
    return new Found(
        source,
        new ExistingTable(
            path,
            opened,
            part.grid(),
            part.scan().survey(),
            source.columns(),
            part.fields(),
            settings),
        notes);
  }

  private boolean sharesName(Found found) {
    return incoming.sharesName(found.source());
  }

  private boolean fits(Found found) {
    return incoming.fit(found.source());
  }

  /** The first total or note that has no row below it. */
  private Optional<SkippedLine> lineBelow(Found found) {
    Grid body = found.table().body();
    if (body == found.table().opened()) {
      return Optional.empty();
    }
    ScanJob job = new ScanJob(workspace, "reading " + write.location(), path.toFile().length());
    long last = lastLine(body, job);
    return body.skipped(job).stream()
        .filter(line -> line.line() > last)
        .filter(line -> line.role() == LineRole.TOTAL || line.role() == LineRole.NOTE)
        .findFirst();
  }

  private static long lastLine(Grid body, ScanJob job) {
    long last = 0;
    for (int piece = body.pieces() - 1; piece >= 0 && last == 0; piece--) {
      try (RowReader rows = body.rows(piece, job)) {
        for (RowBuffer row; (row = rows.next()) != null; ) {
          last = row.line;
        }
      }
    }
    return last;
  }

  private static void refuseIfHeadless(Found found) {
    if (found.table().opened() instanceof FreeFormGrid grid && !grid.head().hasHeader()) {
      throw FileProblems.at(
          grid.name(),
          "it has no header, so the new columns cannot be lined up with its own",
          "put a row of names above its rows");
    }
  }

  /** Read with the wrong separator, the file passes for a table of one column. */
  private void refuseOtherSeparator(Found found) {
    List<Column> columns = found.source().columns();
    int other =
        columns.get(0).name().chars().filter(c -> ",;|\t".indexOf(c) >= 0).findFirst().orElse(-1);
    if (format instanceof CsvFormat && columns.size() == 1 && other >= 0 && !sharesName(found)) {
      String separator = Wording.quoted(Character.toString(other));
      throw Problem.of(
              Wording.printable(write.location()) + " has " + separator + " between its values")
          .withFixes(
              "add %s to the write",
              Fix.of("The separator is " + separator, "separator", Character.toString(other)))
          .exception();
    }
  }
}
