package dev.tenon.spark.files;

import dev.tenon.connector.file.cluster.ClusterFiles;
import dev.tenon.connector.file.cluster.DistributedSource;
import dev.tenon.connector.file.cluster.EngineOutputPart;
import dev.tenon.connector.file.cluster.TableSplit;
import dev.tenon.engine.Workspace;
import dev.tenon.format.address.Address;
import dev.tenon.format.address.LocalAddress;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.plan.Source;
import dev.tenon.plan.StoredPart;
import dev.tenon.spark.SparkConnection;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One run's tables on their way to and from the cluster. */
public final class ClusterTables implements AutoCloseable {
  /** The column that numbers a source's rows. */
  static final String POSITION = "position";

  /** Up to this size a table is sent within the plan, which takes no task and no file. */
  private static final long INLINE_BYTES = 256 << 10;

  private final SparkConnection connection;
  private final Workspace workspace;
  private final WorkFolder folder;
  private final long smallBytes = Long.getLong("tenon.spark.smallBytes", 4 << 20);
  private final SparkFiles files;
  private final IdentityHashMap<Source, Dataset<Row>> sent = new IdentityHashMap<>();

  /**
   * Checks that both sides reach the work directory.
   *
   * @param workDirectory a path or a URI; null for the scratch folder
   */
  public ClusterTables(
      SparkConnection connection, @Nullable String workDirectory, Workspace workspace) {
    this.connection = connection;
    this.workspace = workspace;
    folder =
        new WorkFolder(
            connection, workDirectory, workspace, Long.getLong("tenon.spark.chunkBytes", 64 << 20));
    files = new SparkFiles(folder, workspace, smallBytes);
  }

  /** For the core's readers and writers. */
  public ClusterFiles files() {
    return files;
  }

  /** Where Spark can make a folder, which lasts until this is closed. */
  public String newAddress() {
    Address address = folder.tasks().newFile();
    // A bare path would be looked for on the cluster's default file system.
    return address instanceof LocalAddress ? "file:" + address : address.toString();
  }

  /**
   * Text columns c1, c2..., with null for a blank, and the position from 0 in the source's order.
   */
  public synchronized Dataset<Row> rowsOf(Source source) {
    return sent.computeIfAbsent(source, each -> isCostly(each) ? byTasks(each) : inline(each));
  }

  /** Whether each use of its rows parses text again. */
  public boolean isCostly(Source source) {
    return source.rows() > 0
        && (source instanceof DistributedSource
            || LocalRows.bytes(source) > Math.min(INLINE_BYTES, smallBytes));
  }

  private Dataset<Row> inline(Source source) {
    List<Row> rows = new ArrayList<>();
    LocalRows.forEach(
        source,
        workspace,
        cells -> {
          Object[] values = new Object[cells.size() + 1];
          for (int column = 0; column < cells.size(); column++) {
            if (!cells.get(column).isEmpty()) {
              values[column] = cells.get(column);
            }
          }
          values[cells.size()] = (long) rows.size();
          rows.add(RowFactory.create(values));
        });
    return connection.await(
        "sending rows to the cluster",
        () -> connection.session().createDataFrame(rows, schema(source)));
  }

  private Dataset<Row> byTasks(Source source) {
    List<? extends TableSplit> pieces =
        source instanceof DistributedSource distributed
            ? distributed.pieces()
            : RowUploader.of(source, folder, workspace);
    // Spark takes the table's size from that of the range, and would broadcast one that looked
    // small.
    long share = source.rows() / pieces.size() + 1;
    SplitReader reader =
        new SplitReader(folder.tasks().executor(), pieces, source.columns().size(), share);
    return connection.await(
        "sending rows to the cluster",
        () ->
            connection
                .session()
                .range(0, share * pieces.size(), 1, pieces.size())
                .mapPartitions(reader, Encoders.row(schema(source))));
  }

  private static StructType schema(Source source) {
    return textColumns(source.columns().size()).add(POSITION, DataTypes.LongType, false);
  }

  /** Nullable text columns named c1, c2 and so on. */
  public static StructType textColumns(int count) {
    StructType schema = new StructType();
    for (int column = 0; column < count; column++) {
      schema = schema.add(StoredPart.columnName(column), DataTypes.StringType);
    }
    return schema;
  }

  /**
   * Makes a rows file, or the store's Parquet if the name says so, and gives the number of rows.
   * Those of an output that the cluster will make stay there instead.
   *
   * @param ordered sorted, within and across its partitions
   */
  public long write(Dataset<Row> ordered, List<String> labels, Path file, String activity) {
    byte[] header = RowsWriter.header(labels);
    PartWriter writer = new PartWriter(folder.tasks().executor(), header);
    Column[] texts =
        IntStream.range(0, labels.size())
            .mapToObj(column -> functions.col(StoredPart.columnName(column)).cast("string"))
            .toArray(Column[]::new);
    Supplier<List<byte[]>> job =
        () -> ordered.select(texts).mapPartitions(writer, Encoders.BINARY()).collectAsList();
    List<EngineOutputPart> parts =
        Serialization.openAll(connection.await(activity, job), EngineOutputPart.class);
    if (!files.holds(file, parts, header, activity)) {
      fetch(parts, labels, file, activity);
    }
    return parts.stream().mapToLong(EngineOutputPart::rows).sum();
  }

  private void fetch(
      List<EngineOutputPart> parts, List<String> labels, Path file, String activity) {
    byte[] header = RowsWriter.header(labels);
    try {
      boolean forStore = file.toString().endsWith(".parquet");
      Path rowsFile = forStore ? workspace.newFile("csv") : file;
      try (OutputStream out = Files.newOutputStream(rowsFile)) {
        out.write(header);
        for (EngineOutputPart part : parts) {
          workspace.progress(activity, 1);
          folder.fetch(activity, part.file(), header.length, out);
        }
      }
      if (forStore) {
        StoreParts.write(rowsFile, labels, file, workspace);
      }
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
  }

  @Override
  public void close() {
    folder.close();
  }
}
