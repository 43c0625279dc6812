package dev.tenon.kafka;

import dev.tenon.connector.TopicConnector;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.CleanFile;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.GridSurvey;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.grid.SpeculativeCopies;
import dev.tenon.format.json.JsonObjects;
import dev.tenon.format.typing.FormatConventions;
import dev.tenon.option.TopicOptions;
import dev.tenon.value.Names;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Messages as a table, typed as JSON Lines are. A row's line is its message's number, from 1. */
final class MessageGrid implements Grid {
  private static final int PROGRESS_ROWS = 4096;

  private final Topic topic;
  private final MessageSpool messages;
  private final List<TopicOptions.Metadata> metadata;
  private final boolean isReference;
  private final List<String> fields;
  private final JsonObjects objects;
  private final BiConsumer<Message, String> unreadable;

  /**
   * Reads nothing yet.
   *
   * @param isReference see {@link TopicConnector#openReference}
   * @param fields those that are columns even if no message has them
   * @param unreadable hears once of each message that gives no row, and why
   */
  MessageGrid(
      Topic topic,
      MessageSpool messages,
      List<TopicOptions.Metadata> metadata,
      boolean isReference,
      List<String> fields,
      BiConsumer<Message, String> unreadable) {
    this.topic = topic;
    this.messages = messages;
    this.metadata = metadata;
    this.unreadable = unreadable;
    this.isReference = isReference;
    List<String> reserved = new ArrayList<>();
    metadata.forEach(part -> reserved.add(part.column()));
    if (isReference) {
      reserved.addAll(List.of(TopicConnector.MESSAGE_KEY, TopicConnector.DELETED_KEY));
    }
    objects = new JsonObjects(reserved);
    this.fields = fields;
  }

  @Override
  public GridScan scan(CellRules rules, ScanJob job) {
    try (RowReader rows = new MessageRows(job, unreadable)) {
      GridSurvey survey = new GridSurvey(rules);
      CleanFile draft = SpeculativeCopies.survey(rows, objects.fields(), survey, job);
      List<String> header = new ArrayList<>(objects.header(survey));
      Names found = new Names(List.copyOf(header));
      boolean widened =
          header.addAll(fields.stream().filter(name -> found.find(name).isEmpty()).toList());
      // Typing needs a column, though a source with no rows shows none.
      widened |= header.isEmpty() && header.add(topic.name());
      return new GridScan(header, survey, widened ? null : draft, rows.notes());
    }
  }

  @Override
  public RowReader rows(int piece, ScanJob job) {
    return new MessageRows(job, (message, reason) -> {});
  }

  @Override
  public FormatConventions conventions() {
    return FormatConventions.COMMA_SEPARATED;
  }

  @Override
  public String name() {
    return topic.toString();
  }

  @Override
  public String place(long line, int field) {
    long number = 0;
    for (Message message : messages) {
      if (++number == line) {
        return topic.place(message.partition(), message.offset());
      }
    }
    return name();
  }

  private final class MessageRows implements RowReader {
    private final Iterator<Message> rest = messages.iterator();
    private final RowBuffer row = new RowBuffer();
    private final NoteCounts notes = new NoteCounts();
    private final ScanJob job;
    private final BiConsumer<Message, String> unreadable;
    private long line;

    MessageRows(ScanJob job, BiConsumer<Message, String> unreadable) {
      this.job = job;
      this.unreadable = unreadable;
    }

    @Override
    public @Nullable RowBuffer next() {
      while (rest.hasNext()) {
        Message message = rest.next();
        row.clear(++line);
        if (line % PROGRESS_ROWS == 0) {
          job.advance(messages.bytes() * PROGRESS_ROWS / messages.count());
        }
        byte[] value = message.value();
        if (isReference && value == null && message.key() != null) {
          row.put(metadata.size() + 1, message.keyInLetters(), CellFlags.STRING);
          return row;
        }
        String fault = value == null ? "it has no value" : objects.read(value, row, notes);
        if (fault == null) {
          addMetadata(message);
          return row;
        }
        unreadable.accept(message, fault);
      }
      return null;
    }

    private void addMetadata(Message message) {
      for (int field = 0; field < metadata.size(); field++) {
        TopicOptions.Metadata part = metadata.get(field);
        boolean number =
            part == TopicOptions.Metadata.PARTITION || part == TopicOptions.Metadata.OFFSET;
        row.put(field, message.text(part), number ? CellFlags.TYPED : CellFlags.STRING);
      }
      if (isReference) {
        row.put(metadata.size(), message.keyInLetters(), CellFlags.STRING);
      }
    }

    @Override
    public NoteCounts notes() {
      return notes;
    }

    @Override
    public void close() {}
  }

  @Override
  public boolean mayLackColumns() {
    return true;
  }
}
