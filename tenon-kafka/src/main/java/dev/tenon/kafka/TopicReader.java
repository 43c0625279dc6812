package dev.tenon.kafka;

import dev.tenon.connector.Connector;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.plan.TopicOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a topic, from a cursor or its start, as a table. It commits nothing to the broker. */
record TopicReader(
    KafkaClients cluster, Topic topic, ReadOptions options, Connector.Context context) {
  private static final int USUAL_BATCH = 500_000;

  /** How far back each partition is looked at, where no new message gives the columns. */
  private static final int SAMPLE = 1000;

  Connector.Reading read(@Nullable String cursor, boolean inBatches) {
    checkOptions();
    OffsetRanges extent =
        new OffsetRanges(
            cluster, topic, options.topic(), cursor == null ? null : TopicCursor.parse(cursor));
    if (inBatches) {
      extent.limitTo(Objects.requireNonNullElse(options.topic().batchSize(), USUAL_BATCH));
    }
    RejectedMessages rejects = new RejectedMessages(topic, context);
    Source typed = typed(extent, rejects::add);
    List<CleanCsv> parts = typed.rows() == 0 ? List.of() : typed.parts();
    List<String> notes = new ArrayList<>(extent.notes());
    notes.addAll(typed.notes());
    if (parts.isEmpty() && cursor == null) {
      extent.reachBack(SAMPLE);
      typed = typed(extent, (message, reason) -> {});
    }
    Source.Rejected rejected = rejects.finish();
    if (typed.rows() == 0 && options.incremental() == null) {
      throw Objects.requireNonNullElse(
              rejected.first(), Problem.of(topic + " has no message, so its columns are not known"))
          .withHint("a table needs at least one message that is a JSON object")
          .exception();
    }
    if (rejected.rows().rows() > 0) {
      notes.add(Wording.count(rejected.rows().rows(), "unreadable message") + " rejected");
    }
    return new Connector.Reading(
        new TopicSource(typed, parts, notes, rejected), extent.end().toString());
  }

  private Source typed(OffsetRanges extent, BiConsumer<Message, String> unreadable) {
    MessageSpool spool = new MessageSpool(context.workspace());
    new MessageFetcher(cluster, topic, context.workspace()).fetch(extent, spool);
    List<TopicOptions.Metadata> metadata = options.topic().metadata().stream().distinct().toList();
    return context
        .files()
        .open(
            new MessageGrid(topic, spool, metadata, declared(), unreadable),
            options,
            spool.bytes());
  }

  /** Naming a field under types: makes it a column before any message has had it. */
  private List<String> declared() {
    Names renamed = new Names(List.copyOf(options.rename().values()));
    return options.incremental() == null
        ? List.of()
        : options.types().keySet().stream().filter(name -> renamed.find(name).isEmpty()).toList();
  }

  private void checkOptions() {
    Map<String, Boolean> given = new LinkedHashMap<>();
    given.put("sheet", options.sheet() != null);
    given.put("header_row", options.headerRow() != null);
    given.put("range", options.range() != null);
    given.put("separator", options.separator() != null);
    given.put("encoding", options.encoding() != null);
    given.put("totals", options.dropTotals() != null);
    given.put("formulas", options.keepFormulas());
    given.put("source_column", options.sourceColumn() != null);
    given.put("query", options.query() != null);
    given.forEach(
        (option, isGiven) -> {
          if (isGiven) {
            throw Problem.of(option + ": does not apply to a topic")
                .withHint("remove it")
                .exception();
          }
        });
    Integer batchSize = options.topic().batchSize();
    if (options.incremental() != null && !options.incremental().equals("true")) {
      throw Problem.of("for a topic, incremental: is true or false")
          .withHint("a topic is read past the last offset, not by a column")
          .exception();

    } else if (options.incremental() == null
        && (batchSize != null || options.topic().skipsLost())) {
      throw Problem.of(
              (batchSize == null ? "lost" : "batch_size") + ": is only for an incremental read")
          .withHint("add incremental: true, or remove it")
          .exception();
    }
  }
}
