package dev.tenon.spark.files;

import dev.tenon.connector.file.cluster.ClusterFiles;
import dev.tenon.connector.file.cluster.EngineOutputPart;
import dev.tenon.engine.Workspace;
import dev.tenon.format.address.Address;
import dev.tenon.format.address.LocalAddress;
import dev.tenon.format.grid.ClusterWorkers;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ScanTask;
import dev.tenon.format.parquet.ClusterParquet;
import dev.tenon.spark.files.parquet.ExecutorParquet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What the core's readers and writers may ask of the cluster. */
final class SparkFiles implements ClusterFiles {
  private final WorkFolder folder;
  private final Workspace workspace;
  private final long smallBytes;
  private final Map<Path, Long> thresholds = new ConcurrentHashMap<>();
  private final Map<Path, List<EngineOutputPart>> held = new ConcurrentHashMap<>();

  SparkFiles(WorkFolder folder, Workspace workspace, long smallBytes) {
    this.folder = folder;
    this.workspace = workspace;
    this.smallBytes = smallBytes;
  }

  @Override
  public ClusterWorkers workers() {
    return folder.tasks();
  }

  @Override
  public <T> List<T> runEverywhere(String activity, ScanTask<T> task) {
    return folder.tasks().runEverywhere(activity, task);
  }

  @Override
  public <T> T runRegardless(ScanTask<T> task) {
    return folder.tasks().runRegardless(task);
  }

  @Override
  public long smallBytes() {
    return smallBytes;
  }

  @Override
  public Address.Resolver uris() {
    return HadoopAddress::of;
  }

  @Override
  public ClusterParquet parquet() {
    return new ExecutorParquet();
  }

  @Override
  public void hold(Path rowsFile, long bytes) {
    thresholds.put(rowsFile, bytes);
  }

  /** Keeps the rows that were written for this file if that was asked for, and says so. */
  boolean holds(Path rowsFile, List<EngineOutputPart> parts, byte[] header, String activity) {
    long bytes = parts.stream().mapToLong(EngineOutputPart::bytes).sum();
    if (bytes <= thresholds.getOrDefault(rowsFile, Long.MAX_VALUE)) {
      return false;
    }
    held.put(
        rowsFile,
        parts.isEmpty()
            ? List.of(new EngineOutputPart(folder.put(activity, header), 0, header.length))
            : parts);
    return true;
  }

  @Override
  public List<EngineOutputPart> held(Path rowsFile) {
    return held.getOrDefault(rowsFile, List.of());
  }

  /**
   * A file of the cluster's own user is copied, as the client could not give it the old's rights.
   */
  @Override
  public Path take(Address file, String activity) {
    try {
      if (file instanceof LocalAddress local
          && Files.getOwner(local.path()).equals(Files.getOwner(workspace.folder()))) {
        return local.path();
      }
      Path copy = workspace.newFile("out");
      try (OutputStream out = Files.newOutputStream(copy)) {
        folder.fetch(activity, file, 0, out);
      }
      return copy;
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
  }
}
