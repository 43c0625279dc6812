package dev.tenon.connector.file.cluster;

import dev.tenon.connector.file.FileFormats;
import dev.tenon.connector.file.FileListing;
import dev.tenon.connector.file.FileListing.Match;
import dev.tenon.connector.file.FileScanner;
import dev.tenon.format.FileFormat;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.parquet.ClusterParquet;
import dev.tenon.format.parquet.ParquetFormat;
import dev.tenon.format.table.TablePart;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/** Has a cluster read files through: a large one in chunks, and the others each in one task. */
public record DistributedScanner(FileScanner scanner, ClusterParquet parquet)
    implements Serializable {
  /**
   * A file that is a smaller share of the whole than this leaves other work for the other cores.
   */
  private static final int LARGE_SHARE = 256;

  public List<TablePart> scan(FileListing location, ScanJob job) {
    long chunk = chunkBytes(job);
    long large = Math.max(chunk, location.bytes() / LARGE_SHARE);
    List<List<Match>> runs =
        TaskBatches.of(location.files(), file -> file.size() > large ? 2 : 0, 1);
    return flat(
        job.map(
            runs.size(),
            index ->
                runs.get(index).get(0).size() > large
                    ? List.of(inChunks(runs.get(index).get(0), job))
                    : whole(TaskBatches.of(runs.get(index), Match::size, chunk), job)));
  }

  private TablePart inChunks(Match file, ScanJob job) {
    return scanner.scan(job.call((index, there) -> open(file, there)), file.label(), job);
  }

  private List<TablePart> whole(List<List<Match>> batches, ScanJob job) {
    return flat(
        job.spread(
            batches.size(),
            (index, there) ->
                batches.get(index).stream()
                    .map(file -> scanner.scan(open(file, there), file.label(), there))
                    .toList()));
  }

  private Grid open(Match file, ScanJob job) {
    FileFormat format = FileFormats.toRead(file, scanner.settings().options());
    return format instanceof ParquetFormat
        ? parquet.open(file.address(), file.name(), chunkBytes(job))
        : format.open(file.address(), file.name(), scanner.settings(), job).grids().get(0);
  }

  private static long chunkBytes(ScanJob job) {
    return Objects.requireNonNull(job.workers()).chunkBytes();
  }

  private static List<TablePart> flat(List<List<TablePart>> parts) {
    return parts.stream().flatMap(List::stream).toList();
  }
}
