package dev.tenon.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.connector.TopicConnector;
import dev.tenon.engine.Workspace;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.json.JsonWriter;
import dev.tenon.option.WriteOptions;
import dev.tenon.problem.Problem;
import dev.tenon.value.Column;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows into a file of messages. Each line is the URL-encoded key, a tab, and the value as
 * JSON.
 */
final class TopicWriting implements TopicConnector.Messages {
  private final Consumer<Path> sender;
  private final WriteOptions options;
  private final List<Column> columns;
  private final Workspace workspace;
  private final Path rowsFile;
  private final boolean isNew;
  private @Nullable Path messages;

  TopicWriting(
      Consumer<Path> sender,
      WriteOptions options,
      List<Column> columns,
      Workspace workspace,
      boolean isNew) {
    this.sender = sender;
    this.options = options;
    this.columns = columns;
    this.workspace = workspace;
    this.isNew = isNew;
    rowsFile = workspace.newFile("csv");
  }

  static void check(WriteOptions options) {
    if (options.mode() == WriteOptions.Mode.REPLACE) {
      throw Problem.of("a topic's messages cannot be replaced")
          .exception("remove mode: to append; or use mode: upsert and key: with a compacted topic");
    } else if (options.key().size() > 1) {
      throw Problem.of("a message's key is one column")
          .exception("make one with concat() in a convert step");
    }
  }

  @Override
  public Path rowsFile() {
    return rowsFile;
  }

  @Override
  public List<String> finish(long rows) {
    if (rows == 0) {
      return List.of();
    }
    Path values = workspace.newFile("jsonl");
    Path keyed = workspace.newFile("messages");
    try {
      try (EngineCsvRecords records = new EngineCsvRecords(rowsFile, null);
          OutputStream out = Files.newOutputStream(values)) {
        JsonWriter.write(records, columns, false, out);
      }
      addKeys(values, keyed);
      Files.delete(values);
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
    messages = keyed;
    return isNew ? List.of("a new topic, with the broker's defaults") : List.of();
  }

  private void addKeys(Path values, Path keyed) throws IOException {
    int key =
        options.key().isEmpty()
            ? -1
            : columns.stream().map(Column::name).toList().indexOf(options.key().get(0));
    try (EngineCsvRecords records = new EngineCsvRecords(rowsFile, null);
        BufferedReader lines = Files.newBufferedReader(values);
        BufferedWriter out = Files.newBufferedWriter(keyed)) {
      for (RowBuffer row; (row = records.next()) != null; ) {
        out.append(key < 0 ? "" : URLEncoder.encode(row.text(key), UTF_8));
        out.append('\t').append(lines.readLine()).append('\n');
      }
    }
  }

  /** The message that a line of the file stands for. A blank key is none. */
  static ProducerRecord<byte[], byte[]> messageOf(Topic topic, String line) {
    int tab = line.indexOf('\t');
    return new ProducerRecord<>(
        topic.name(),
        tab == 0 ? null : URLDecoder.decode(line.substring(0, tab), UTF_8).getBytes(UTF_8),
        line.substring(tab + 1).getBytes(UTF_8));
  }

  @Override
  public @Nullable Path file() {
    return messages;
  }

  @Override
  public void commit() {
    if (messages != null) {
      sender.accept(messages);
    }
  }
}
