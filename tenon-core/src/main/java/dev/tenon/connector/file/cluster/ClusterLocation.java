package dev.tenon.connector.file.cluster;

import dev.tenon.connector.file.FileFormats;
import dev.tenon.connector.file.FileListing;
import dev.tenon.format.address.Address;
import dev.tenon.format.grid.ScanTask;
import dev.tenon.option.ReadOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import java.io.File;
import java.util.List;
import java.util.stream.IntStream;

/** Finds out whether the cluster is to read a location's files itself. */
public final class ClusterLocation {
  /** Some file systems keep times more coarsely than others that mount them. */
  private static final long SAME_TIME_MILLIS = 2000;

  private ClusterLocation() {}

  /** The files at a URI, as the cluster lists them. */
  public static FileListing list(ReadOptions options, ClusterFiles cluster) {
    String uri = options.location();
    Address.Resolver uris = cluster.uris();
    FileListing found =
        cluster
            .workers()
            .run("listing " + uri, 1, (index, job) -> FileListing.of(uris, uri))
            .get(0);
    if (hasWorkbook(found, options)) {
      throw noWorkbooks(uri);
    }
    return found;
  }

  static TenonException noWorkbooks(String uri) {
    return Problem.of("a workbook cannot be at an address, as in " + Wording.printable(uri))
        .exception("give a path on this machine, or use CSV, JSON Lines or Parquet");
  }

  /** Whether local files are worth the cluster's while, and it sees the same ones. */
  public static boolean isShared(FileListing local, ReadOptions options, ClusterFiles cluster) {
    if (local.bytes() <= cluster.smallBytes() || hasWorkbook(local, options)) {
      return false;
    }
    List<FileListing.Match> files = local.files();
    long[] times = files.stream().mapToLong(file -> file.path().toFile().lastModified()).toArray();
    ScanTask<Boolean> look =
        (index, job) ->
            IntStream.range(0, times.length).allMatch(at -> isSame(files.get(at), times[at]));
    return !cluster.runEverywhere("looking for the files", look).contains(false);
  }

  private static boolean isSame(FileListing.Match match, long time) {
    File file = match.path().toFile();
    return file.canRead()
        && file.length() == match.size()
        && Math.abs(file.lastModified() - time) <= SAME_TIME_MILLIS;
  }

  private static boolean hasWorkbook(FileListing location, ReadOptions options) {
    return location.files().stream()
        .anyMatch(file -> !FileFormats.runsOnCluster(FileFormats.toRead(file, options)));
  }
}
