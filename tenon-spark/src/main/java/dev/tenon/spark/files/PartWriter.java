package dev.tenon.spark.files;

import dev.tenon.connector.file.cluster.EngineOutputPart;
import dev.tenon.format.address.Address;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;

/**
 * On an executor, writes a partition to a file of its own. Only the attempt that Spark accepts gets
 * to name its file, so no row is lost or doubled with a worker.
 */
final class PartWriter implements MapPartitionsFunction<Row, byte[]> {
  private static final long serialVersionUID = 1L;

  private final ExecutorContext executor;
  private final byte[] header;

  PartWriter(ExecutorContext executor, byte[] header) {
    this.executor = executor;
    this.header = header;
  }

  @Override
  public Iterator<byte[]> call(Iterator<Row> rows) throws IOException {
    if (!rows.hasNext()) {
      return Collections.emptyIterator();
    }
    Address file = executor.newFile();
    long count = 0;
    long bytes = header.length;
    try (OutputStream out = new BufferedOutputStream(file.create(), 1 << 16)) {
      out.write(header);
      for (; rows.hasNext(); count++) {
        Row row = rows.next();
        byte[] line = RowsWriter.line(row.length(), column -> (String) row.get(column));
        out.write(line);
        bytes += line.length;
      }
    }
    return List.of(Serialization.wrap(new EngineOutputPart(file, count, bytes))).iterator();
  }
}
