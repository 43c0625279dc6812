package dev.tenon.kafka;

import dev.tenon.plan.TopicOptions;
import dev.tenon.table.cell.CellRules;
import dev.tenon.table.cell.Marks;
import dev.tenon.table.cell.Row;
import dev.tenon.table.grid.CleanFile;
import dev.tenon.table.grid.Drafts;
import dev.tenon.table.grid.Grid;
import dev.tenon.table.grid.Job;
import dev.tenon.table.grid.Notes;
import dev.tenon.table.grid.Rows;
import dev.tenon.table.grid.Scan;
import dev.tenon.table.grid.Survey;
import dev.tenon.table.json.JsonObjects;
import dev.tenon.table.typing.Conventions;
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
  private final Spool messages;
  private final List<TopicOptions.Metadata> metadata;
  private final List<String> fields;
  private final JsonObjects objects;
  private final BiConsumer<Message, String> unreadable;

  /**
   * Reads nothing yet.
   *
   * @param fields those that are columns even if no message has them
   * @param unreadable hears once of each message that gives no row, and why
   */
  MessageGrid(
      Topic topic,
      Spool messages,
      List<TopicOptions.Metadata> metadata,
      List<String> fields,
      BiConsumer<Message, String> unreadable) {
    this.topic = topic;
    this.messages = messages;
    this.metadata = metadata;
    this.unreadable = unreadable;
    objects = new JsonObjects(metadata.stream().map(TopicOptions.Metadata::column).toList());
    this.fields = fields;
  }

  @Override
  public Scan scan(CellRules rules, Job job) {
    try (Rows rows = new MessageRows(job, unreadable)) {
      Survey survey = new Survey(rules);
      CleanFile draft = Drafts.survey(rows, objects.fields(), survey, job);
      List<String> header = new ArrayList<>(objects.header(survey));
      Names found = new Names(List.copyOf(header));
      boolean widened =
          header.addAll(fields.stream().filter(name -> found.find(name).isEmpty()).toList());
      // Typing needs a column, though a source with no rows shows none.
      widened |= header.isEmpty() && header.add(topic.name());
      return new Scan(header, survey, widened ? null : draft, rows.notes());
    }
  }

  @Override
  public Rows rows(int piece, Job job) {
    return new MessageRows(job, (message, reason) -> {});
  }

  @Override
  public Conventions conventions() {
    return Conventions.COMMA_SEPARATED;
  }

  @Override
  public boolean mayHaveTotals() {
    return false;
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

  private final class MessageRows implements Rows {
    private final Iterator<Message> rest = messages.iterator();
    private final Row row = new Row();
    private final Notes notes = new Notes();
    private final Job job;
    private final BiConsumer<Message, String> passedOver;
    private long line;

    MessageRows(Job job, BiConsumer<Message, String> passedOver) {
      this.job = job;
      this.passedOver = passedOver;
    }

    @Override
    public @Nullable Row next() {
      while (rest.hasNext()) {
        Message message = rest.next();
        row.clear(++line);
        if (line % PROGRESS_ROWS == 0) {
          job.advance(messages.bytes() * PROGRESS_ROWS / messages.count());
        }
        byte[] value = message.value();
        String fault = value == null ? "it has no value" : objects.read(value, row, notes);
        if (fault == null) {
          addMetadata(message);
          return row;
        }
        passedOver.accept(message, fault);
      }
      return null;
    }

    private void addMetadata(Message message) {
      for (int field = 0; field < metadata.size(); field++) {
        TopicOptions.Metadata part = metadata.get(field);
        boolean number =
            part == TopicOptions.Metadata.PARTITION || part == TopicOptions.Metadata.OFFSET;
        row.put(field, message.text(part), number ? Marks.TYPED : Marks.STRING);
      }
    }

    @Override
    public Notes notes() {
      return notes;
    }

    @Override
    public void close() {}
  }
}
