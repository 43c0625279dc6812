package dev.tenon.connector.file;

import dev.tenon.connector.file.CleanParts.Clean;
import dev.tenon.connector.file.cluster.ClusterFiles;
import dev.tenon.connector.file.cluster.ClusterLocation;
import dev.tenon.connector.file.cluster.DistributedScanner;
import dev.tenon.connector.file.cluster.DistributedSource;
import dev.tenon.connector.file.cluster.FileSplit;
import dev.tenon.engine.Workspace;
import dev.tenon.format.ReadSettings;
import dev.tenon.format.address.Address;
import dev.tenon.format.csv.CsvCursor;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.csv.EngineOutputFile;
import dev.tenon.format.excel.SheetSelection;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.ClusterWorkers;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.NoteCounts.Note;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.typing.CellNormalizer;
import dev.tenon.format.typing.KnownSpellings;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import dev.tenon.value.TypeDoubt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Opens files as tables. Each is read through, so that its types hold for every cell. */
public final class FileSources {
  private static final String SOURCE_COLUMN = "DATA_SOURCE";
  private static final int DOUBTS_SHOWN = 3;

  private final Path baseDirectory;
  private final Workspace workspace;
  private final Map<CleanCsv, List<Long>> boundaries =
      Collections.synchronizedMap(new IdentityHashMap<>());

  /**
   * Keeps its copies in the workspace.
   *
   * @param baseDirectory what relative paths are relative to
   */
  public FileSources(Path baseDirectory, Workspace workspace) {
    this.baseDirectory = baseDirectory;
    this.workspace = workspace;
  }

  public Source open(ReadOptions options) {
    return open(
        options,
        FileListing.of(baseDirectory, options.location(), workspace.confinement()),
        new NoteCounts());
  }

  /** Likewise, but a run's cluster reads the files itself where it can and they are not small. */
  public Source openForRun(ReadOptions options) {
    String given = options.location();
    if (Address.isUri(given)) {
      return spread(options, ClusterLocation.list(given, ClusterFiles.forUri(given, workspace)));
    }
    FileListing location = FileListing.of(baseDirectory, given, workspace.confinement());
    return workspace.isOnCluster() && ClusterLocation.isShared(location, ClusterFiles.of(workspace))
        ? spread(options, location)
        : open(options, location, new NoteCounts());
  }

  private Source spread(ReadOptions options, FileListing location) {
    ClusterFiles cluster = ClusterFiles.of(workspace);
    ClusterWorkers workers = cluster.workers();
    ReadSettings settings = ReadSettings.of(options, location);
    ScanJob job = new ScanJob(workspace, "reading " + options.location(), workers);
    List<TablePart> parts =
        new DistributedScanner(FileScanner.of(settings), cluster.parquet()).scan(location, job);
    PartAlignment lineup =
        new PartAlignment(parts, options, sourceColumn(options, location.isPattern()));
    ColumnTyping typing = new ColumnTyping(parts, lineup, settings);
    List<FileSplit> pieces = FileSplit.of(parts, lineup, typing.settled(), workers.stretchBytes());
    List<FileSplit> untidy = pieces.stream().filter(FileSplit::needsRespelling).toList();
    for (Map<Integer, CellNormalizer.Tally> found :
        job.spread(untidy.size(), (index, there) -> untidy.get(index).respell(there))) {
      found.forEach((column, tally) -> typing.settled().get(column).add(tally));
    }
    NoteCounts notes = new NoteCounts();
    notes.add(Note.LOCK_FILES, location.lockFiles());
    List<Column> columns = typing.finish(notes);
    return new DistributedSource(
        columns,
        phrases(notes, columns),
        pieces,
        location,
        new CellOrigins(parts, lineup, job),
        job);
  }

  /** Opens only these of the files that the location names, and adds to the habits. */
  public Source open(ReadOptions options, Set<Path> only, KnownSpellings habits) {
    FileListing all = FileListing.find(baseDirectory, options.location(), workspace.confinement());
    List<FileListing.Match> files =
        all.files().stream().filter(file -> only.contains(file.path())).toList();
    if (files.size() < only.size()) {
      throw Problem.of(
              "a file of "
                  + Wording.printable(options.location())
                  + " was removed while it was being read")
          .withHint("run again")
          .exception();
    }
    FileListing some = new FileListing(files, all.isPattern(), all.lockFiles());
    return open(ReadSettings.of(options, some).following(habits), some, new NoteCounts());
  }

  /** The files that a location names, in order. There may be none. */
  public List<Path> list(String location) {
    return FileListing.find(baseDirectory, location, workspace.confinement()).files().stream()
        .map(FileListing.Match::path)
        .toList();
  }

  /** Whether a read of the location would take in a file at the other, once there is one. */
  public boolean wouldRead(String location, String file) {
    PartsFolder parts = PartsFolder.of(file);
    String written = parts == null ? file : file + parts.partName(0);
    String pattern = PartsFolder.of(location) == null ? location : location + "*";
    if (Address.isUri(location) != Address.isUri(file)) {
      return false;
    } else if (Address.isUri(location)) {
      // Two addresses are compared as if they were paths.
      pattern = pattern.replace(':', '/');
      written = written.replace(':', '/');
    }
    return FileListing.covers(baseDirectory, pattern, FileListing.resolve(baseDirectory, written));
  }

  /** The path of a location, as it is spelled. */
  public Path resolve(String location) {
    return FileListing.resolve(baseDirectory, location).normalize();
  }

  /** The file that a write to the location replaces, with every link followed. */
  public Path target(String location) {
    if (Address.isUri(location) || PartsFolder.of(location) != null) {
      throw Problem.of("rows cannot be added to " + Wording.printable(location))
          .withHint(
              "an address or a folder of parts is replaced whole; add to a dataset, or to a file on this machine")
          .exception();
    }
    Path path = FileListing.resolve(baseDirectory, location);
    workspace.confinement().check(path, location);
    return OutputTarget.of(path, location).real();
  }

  List<String> sheetNames(Path workbook, String name) {
    return new SheetSelection(
            workbook, name, CellRange.of(null, null), new ScanJob(workspace, "reading " + name, 1))
        .names();
  }

  Source open(ReadOptions options, FileListing location, NoteCounts notes) {
    return open(ReadSettings.of(options, location), location, notes);
  }

  private Source open(ReadSettings settings, FileListing location, NoteCounts notes) {
    ReadOptions options = settings.options();
    List<TablePart> parts;
    try (PartScanner opener =
        new PartScanner(location, settings, job("reading ", options, location.bytes()))) {
      parts = opener.scan();
    }
    notes.add(Note.LOCK_FILES, location.lockFiles());
    List<Path> files = new ArrayList<>();
    for (FileListing.Match file : location.files()) {
      files.add(file.path());
    }
    PartAlignment lineup =
        new PartAlignment(parts, options, sourceColumn(options, location.isPattern()));
    return typed(parts, lineup, settings, files, notes, location.bytes());
  }

  /** Types a table that comes from no file of the user's. */
  public Source open(Grid grid, ReadOptions options, long bytes) {
    ReadSettings settings = ReadSettings.of(options);
    GridScan scan = grid.scan(settings.rules(), job("reading ", options, bytes));
    List<TablePart> parts = List.of(TablePart.of(grid, scan, grid.name()));
    PartAlignment lineup = new PartAlignment(parts, options, sourceColumn(options, false));
    return typed(parts, lineup, settings, List.of(), new NoteCounts(), bytes);
  }

  private Source typed(
      List<TablePart> parts,
      PartAlignment lineup,
      ReadSettings settings,
      List<Path> files,
      NoteCounts notes,
      long bytes) {
    ReadOptions options = settings.options();
    ColumnTyping typing = new ColumnTyping(parts, lineup, settings);
    List<CleanCsv> cleanParts = new ArrayList<>();
    for (Clean clean :
        new CleanParts(parts, lineup, typing.settled(), job("tidying ", options, bytes)).make()) {
      cleanParts.add(clean.csv());
      boundaries.put(clean.csv(), clean.boundaries());
    }
    List<Column> columns = typing.finish(notes);

    ScanJob searching = job("searching ", options, bytes);
    CellOrigins origins = new CellOrigins(parts, lineup, searching);
    return new FileSource(
        columns, cleanParts, files, phrases(notes, columns), origins, this, searching);
  }

  private static List<String> phrases(NoteCounts notes, List<Column> columns) {
    List<String> phrases = notes.phrases();
    phrases.addAll(doubts(columns));
    return phrases;
  }

  /** Lets {@link #ranges} answer for the parts that another has opened. */
  public void adopt(FileSources other) {
    synchronized (other.boundaries) {
      boundaries.putAll(other.boundaries);
    }
  }

  /** A file that an engine wrote, as {@link EngineOutputFile} describes, as one range. */
  public CleanCsv ofRowsFile(Path file, int width, long rows) {
    try (EngineCsvRecords records = new EngineCsvRecords(file, null)) {
      List<Integer> fields = IntStream.range(0, width).boxed().toList();
      CleanCsv part =
          new CleanCsv(
              file, ',', width, fields, null, rows, true, true, EngineCsvRecords.LONGEST, true);
      remember(part, List.of(records.offset(), Files.size(file)));
      return part;
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
  }

  void remember(CleanCsv part, List<Long> offsets) {
    boundaries.put(part, offsets);
  }

  /** A part that this opened, split into runs of whole records of a few megabytes each. */
  public List<CsvCursor.Range> ranges(CleanCsv part) {
    List<Long> offsets = boundaries.get(part);
    if (offsets == null) {
      throw new IllegalArgumentException("not a part that was opened here: " + part.path());
    }
    List<CsvCursor.Range> ranges = new ArrayList<>();
    for (int next = 1; next < offsets.size(); next++) {
      if (offsets.get(next - 1) < offsets.get(next)) {
        ranges.add(new CsvCursor.Range(offsets.get(next - 1), offsets.get(next)));
      }
    }
    return ranges;
  }

  /** A column that stays text may be no one's concern, so only the first few are named. */
  private static List<String> doubts(List<Column> columns) {
    List<String> phrases = new ArrayList<>();
    int doubted = 0;
    for (Column column : columns) {
      TypeDoubt doubt = column.type().doubt();
      if (doubt != null && doubted++ < DOUBTS_SHOWN) {
        phrases.add(doubt.note(column.name()));
      }
    }
    if (doubted > DOUBTS_SHOWN) {
      phrases.add(
          Wording.count(doubted - DOUBTS_SHOWN, "more column")
              + " of nearly numbers or dates kept as text");
    }
    return phrases;
  }

  private ScanJob job(String verb, ReadOptions options, long bytes) {
    return new ScanJob(workspace, verb.concat(options.location()), bytes);
  }

  private static @Nullable String sourceColumn(ReadOptions options, boolean pattern) {
    String given = options.sourceColumn();
    if (given != null) {
      return given.equals("none") ? null : given;
    }
    return pattern || SheetSelection.ALL.equals(options.sheet()) ? SOURCE_COLUMN : null;
  }
}
