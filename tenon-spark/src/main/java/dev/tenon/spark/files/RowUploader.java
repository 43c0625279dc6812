package dev.tenon.spark.files;

import dev.tenon.connector.file.cluster.EngineOutputPart;
import dev.tenon.engine.Workspace;
import dev.tenon.plan.Source;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** Copies rows from the client to the work folder, in parts that tasks read side by side. */
final class RowUploader {
  private static final String ACTIVITY = "sending rows to the cluster";

  private final WorkFolder folder;
  private final Workspace workspace;
  private final long partBytes;
  private final List<EngineOutputPart> parts = new ArrayList<>();
  private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
  private final long total;
  private long sent;
  private long rows;

  private RowUploader(WorkFolder folder, Workspace workspace, long total) {
    this.folder = folder;
    this.workspace = workspace;
    this.total = total;
    partBytes = Math.min(WorkFolder.MESSAGE_BYTES, folder.tasks().chunkBytes());
  }

  static List<EngineOutputPart> of(Source source, WorkFolder folder, Workspace workspace) {
    RowUploader uploader = new RowUploader(folder, workspace, source.rows());
    LocalRows.forEach(source, workspace, uploader::add);
    uploader.send();
    return uploader.parts;
  }

  private void add(List<String> cells) {
    if (rows++ == 0) {
      // No reader looks at the header.
      chunk.write('\n');
    }
    chunk.writeBytes(
        RowsWriter.line(
            cells.size(), column -> cells.get(column).isEmpty() ? null : cells.get(column)));
    if (chunk.size() >= partBytes) {
      send();
    }
  }

  private void send() {
    if (rows > 0) {
      parts.add(
          new EngineOutputPart(folder.put(ACTIVITY, chunk.toByteArray()), rows, chunk.size()));
      sent += rows;
      workspace.progress(ACTIVITY, (double) sent / total);
      chunk.reset();
      rows = 0;
    }
  }
}
