package dev.tenon.connector.file;

import dev.tenon.connector.Sink;
import dev.tenon.connector.file.cluster.ClusterFiles;
import dev.tenon.connector.file.cluster.DistributedWriter;
import dev.tenon.connector.file.cluster.EngineOutputPart;
import dev.tenon.engine.Workspace;
import dev.tenon.format.Format;
import dev.tenon.format.WriteSettings;
import dev.tenon.format.address.LocalAddress;
import dev.tenon.format.csv.DelimitedWriter;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.excel.SheetWriter;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.NoteCounts.Note;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.parquet.ParquetWriter;
import dev.tenon.plan.WriteOptions;
import dev.tenon.value.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One table on its way to a local file, a sheet of one, or a folder of parts. */
public final class LocalOutput implements Sink {
  private final Path path;
  private final OutputTarget target;
  private final WriteOptions options;
  private final WriteSettings encoding;
  private final Workspace workspace;

  private @Nullable Path rowsFile;
  private @Nullable Path finished;

  LocalOutput(Path path, WriteOptions options, List<Column> columns, Workspace workspace) {
    this.path = path;
    this.target = OutputTarget.of(path, options.location());
    this.options = options;
    this.encoding = WriteSettings.of(options, columns);
    this.workspace = workspace;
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
      if (workspace.isOnCluster() && !isSheet()) {
        ClusterFiles cluster = ClusterFiles.of(workspace);
        cluster.hold(rowsFile, cluster.smallBytes());
      }
    }
    return rowsFile;
  }

  /** Makes the file, aside, from the rows that the engine wrote. Gives notes for the summary. */
  @Override
  public List<String> finish(long rows) {
    NoteCounts notes = new NoteCounts();
    List<EngineOutputPart> held =
        workspace.isOnCluster() ? ClusterFiles.of(workspace).held(rowsFile()) : List.of();
    try {
      List<Path> files = held.isEmpty() ? List.of(make(rows, notes)) : makeOnCluster(held, notes);
      PartsFolder parts = target.parts();
      finished = parts == null ? files.get(0) : gather(files, parts);
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
    return notes.phrases();
  }

  private Path make(long rows, NoteCounts notes) throws IOException {
    List<Column> columns = encoding.columns();
    if (encoding.isThatOfRowsFiles()
        && !(encoding.guards()
            && DelimitedWriter.mayNeedGuard(new LocalAddress(rowsFile()), columns))) {
      return rowsFile();
    }
    Path file = workspace.newFile("out");
    ScanJob job = new ScanJob(workspace, "writing " + target.name(), Files.size(rowsFile()));
    if (encoding.format() == Format.PARQUET) {
      notes.add(
          Note.KEPT_AS_TEXT, ParquetWriter.write(rowsFile(), columns, file, target.name(), job));
    } else if (isSheet()) {
      SheetWriter writer = new SheetWriter(target.name() + ":" + sheet(), columns);
      notes.add(Note.KEPT_AS_TEXT, writer.write(rowsFile(), rows, file, job));
    } else {
      try (EngineCsvRecords records = new EngineCsvRecords(rowsFile(), job);
          OutputStream plain = Files.newOutputStream(file);
          OutputStream out = encoding.packing(plain)) {
        notes.add(Note.GUARDS_ADDED, encoding.writeText(records, out));
      }
    }
    return file;
  }

  private List<Path> makeOnCluster(List<EngineOutputPart> rows, NoteCounts notes) {
    ClusterFiles cluster = ClusterFiles.of(workspace);
    String activity = "writing " + target.name();
    return new DistributedWriter(encoding, cluster.parquet(), target.name(), null)
            .write(
                rows,
                target.parts() != null,
                notes,
                new ScanJob(workspace, activity, cluster.workers()))
            .stream()
            .map(file -> cluster.take(file, activity))
            .toList();
  }

  /** Beside the first, so that each takes only a rename. */
  private static Path gather(List<Path> files, PartsFolder parts) throws IOException {
    Path first = files.get(0);
    Path folder = Files.createDirectory(first.resolveSibling(first.getFileName() + ".parts"));
    for (int index = 0; index < files.size(); index++) {
      Files.move(files.get(index), folder.resolve(parts.partName(index)));
    }
    return folder;
  }

  void discard() {
    FileCommit.remove(rowsFile);
    FileCommit.removeWithParts(finished);
  }

  OutputTarget target() {
    return target;
  }

  boolean isSheet() {
    return encoding.format() == Format.XLSX;
  }

  String sheet() {
    return sheetOf(options);
  }

  static String sheetOf(WriteOptions options) {
    return Objects.requireNonNullElse(options.sheet(), "Sheet1");
  }

  /** The finished file or folder or, for a sheet, its XML. */
  Path finished() {
    if (finished == null) {
      throw new IllegalStateException(target.name() + " has not been finished");
    }
    return finished;
  }
}
