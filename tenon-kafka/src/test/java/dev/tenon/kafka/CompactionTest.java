package dev.tenon.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.run.Datasets;
import dev.tenon.run.Pipeline;
import dev.tenon.run.RunSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A run dies with its messages in the outbox, and compaction may then remove the last of them. */
class CompactionTest extends OnBroker {
  private static final String FIRST = "a {\"id\":\"a\"}";
  private static final String LAST = "b {\"id\":\"b\"}";

  private TestTopic out;
  private Pipeline pipeline;

  /** Stands for the death of the process, in that nothing in Tenon catches it. */
  private static final class Halt extends Error {
    private static final long serialVersionUID = 1L;
  }

  @BeforeEach
  void createCompactedTopic() {
    out = new TestTopic(BROKER.address(), topic.name() + "-compact");
    NewTopic compacted =
        new NewTopic(out.name(), 1, (short) 1)
            .configs(
                Map.of(
                    "cleanup.policy", "compact",
                    "segment.ms", "1",
                    "min.cleanable.dirty.ratio", "0"));
    out.administer(admin -> admin.createTopics(List.of(compacted)).all());
    out.awaitPartitions(1);
    topic.send("{'id':'a'}", "{'id':'b'}");
    pipeline = pipeline(clicks(""), APPEND, "out: {write: " + at(out) + ", key: id}");
  }

  private void haltOnce(BooleanSupplier reached) {
    RunSettings halting =
        settings()
            .withProgress(
                (activity, done) -> {
                  if (activity.equals("finishing") && reached.getAsBoolean()) {
                    throw new Halt();
                  }
                });
    assertThatThrownBy(pipeline.with(halting)::run).isInstanceOf(Halt.class);
  }

  private boolean isCommitted() {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", BROKER.address()))) {
      List<String> ids = senders().stream().map(sender -> "tenon-" + sender).toList();
      return admin.describeTransactions(ids).all().get().values().stream()
          .anyMatch(each -> each.state().name().endsWith("_COMMIT"));
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The outbox's files are named after their senders. */
  private List<String> senders() {
    String[] files = folder.resolve(".tenon/outbox").toFile().list();
    return Stream.of(files == null ? new String[0] : files)
        .map(name -> name.split("\\.", -1)[0])
        .toList();
  }

  private void forgetTheTransaction() {
    out.administer(admin -> admin.fenceProducers(List.of("tenon-" + senders().get(0))).all());
  }

  private void compactAwayTheLastMessage() {
    haltOnce(this::isCommitted);
    assertThat(out.committed()).containsExactly(FIRST, LAST);
    out.put("b", "newer");
    Patience.until(
        () -> {
          // Only a segment that is no longer written to is compacted.
          out.put("filler", "x");
          return !out.committed().contains(LAST);
        });
  }

  @Test
  void theIncrementIsNotSentAgain() {
    compactAwayTheLastMessage();
    pipeline.run();
    assertThat(out.committed())
        .filteredOn(message -> !message.startsWith("filler"))
        .containsExactly(FIRST, "b newer");
    assertThat(folder.resolve(".tenon/outbox")).isEmptyDirectory();
  }

  @Test
  void aForgottenTransactionIsSentAgainIfItsMessageShowsThatItWasAborted() {
    // Not compacted, so that the aborted message stays.
    out = newTopic(1);
    pipeline = pipeline(clicks(""), APPEND, "out: {write: " + at(out) + ", key: id}");
    haltOnce(() -> !Datasets.near(folder, settings()).list().isEmpty());
    assertThat(out.committed()).isEmpty();
    forgetTheTransaction();
    pipeline.run();
    assertThat(out.committed()).containsExactly(FIRST, LAST);
  }

  @Test
  void theRunStopsIfTheBrokerHasForgottenTheTransactionToo() throws IOException {
    compactAwayTheLastMessage();
    Path saved;
    try (Stream<Path> files = Files.list(folder.resolve(".tenon/outbox"))) {
      saved = files.findFirst().orElseThrow();
    }
    forgetTheTransaction();
    assertStops(pipeline, "whether its messages arrived");
    Files.delete(saved);
    pipeline.run();
    assertThat(out.committed()).containsOnlyOnce(FIRST).doesNotContain(LAST);
  }
}
