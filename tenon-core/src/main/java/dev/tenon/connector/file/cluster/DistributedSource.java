package dev.tenon.connector.file.cluster;

import dev.tenon.connector.file.FileListing;
import dev.tenon.format.address.Address;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.table.CellOrigins;
import dev.tenon.format.table.TablePart;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.RowOrigin;
import dev.tenon.plan.Source;
import dev.tenon.value.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table in files that a cluster reads itself. No copy of it is on the client.
 *
 * @param pieces the rows, in order; none is empty
 */
public record DistributedSource(
    List<Column> columns,
    List<String> notes,
    List<FileSplit> pieces,
    FileListing location,
    CellOrigins origins,
    ScanJob job)
    implements Source {

  public List<Address> addresses() {
    return location.files().stream().map(FileListing.Match::address).toList();
  }

  @Override
  public List<CleanCsv> parts() {
    return List.of();
  }

  @Override
  public long rows() {
    return origins.parts().stream().mapToLong(TablePart::rows).sum();
  }

  @Override
  public List<RowOrigin> stretches() {
    return origins.parts().stream()
        .map(part -> new RowOrigin(part.grid().name(), part.rows(), false))
        .toList();
  }

  @Override
  public List<Path> files() {
    return addresses().stream().flatMap(address -> Stream.ofNullable(address.path())).toList();
  }

  @Override
  public String place(long row, int column) {
    return origins.place(row, column);
  }

  @Override
  public Optional<String> placeOf(String text, int column) {
    List<FileSplit> all = pieces;
    List<Long> found =
        job.spread(all.size(), (index, there) -> all.get(index).find(text, column, there));
    long before = 0;
    for (int index = 0; index < all.size(); index++) {
      if (found.get(index) >= 0) {
        return Optional.of(place(before + found.get(index), column));
      }
      before += all.get(index).rows();
    }
    return Optional.empty();
  }

  @Override
  public List<List<String>> skippedLines() {
    return origins.skippedLines(job);
  }
}
