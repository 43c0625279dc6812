package dev.tenon.kafka;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.tenon.connector.Connector;
import dev.tenon.format.table.TableAssembler;
import dev.tenon.option.ReadOptions;
import dev.tenon.option.TopicOptions;
import dev.tenon.plan.Source;
import dev.tenon.problem.Place;
import dev.tenon.problem.Problem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The messages that gave no row, gathered for {@code STEP.rejected}. */
final class RejectedMessages {
  private static final JsonFactory JSON = new JsonFactory();
  private static final String MESSAGE = "message";
  private static final String REASON = "reason";

  /** A row has a limit, and a message may have been rejected for passing it. */
  private static final int LONGEST = 1 << 20;

  private final Topic topic;
  private final Connector.Context context;
  private final MessageSpool spool;
  private @Nullable Problem first;

  RejectedMessages(Topic topic, Connector.Context context) {
    this.topic = topic;
    this.context = context;
    spool = new MessageSpool(context.workspace());
  }

  void add(Message message, String reason) {
    if (first == null) {
      first =
          Problem.at(
              Place.of(topic.place(message.partition(), message.offset())),
              "the message cannot be read: " + reason);
    }
    String text = Message.text(message.value());
    boolean cut = text.length() > LONGEST;
    ByteArrayOutputStream value = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(value)) {
      json.writeStartObject();
      json.writeStringField(
          MESSAGE, cut ? text.substring(0, text.offsetByCodePoints(0, LONGEST / 2)) : text);
      json.writeStringField(REASON, cut ? reason + "; only its start is kept" : reason);
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    spool.add(
        new Message(
            message.partition(),
            message.offset(),
            message.time(),
            message.key(),
            value.toByteArray()));
  }

  Source.Rejected finish() {
    MessageGrid grid =
        new MessageGrid(
            topic,
            spool,
            List.of(TopicOptions.Metadata.values()),
            false,
            List.of(MESSAGE, REASON),
            (message, reason) -> {
              throw new IllegalStateException(reason);
            });
    ReadOptions options =
        ReadOptions.of(topic.toString())
            .withText(List.of(TopicOptions.Metadata.KEY.column(), MESSAGE, REASON));
    return new Source.Rejected(
        TableAssembler.of(grid, options, spool.bytes(), context.workspace()), first);
  }
}
