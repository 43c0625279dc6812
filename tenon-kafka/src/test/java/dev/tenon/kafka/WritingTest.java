package dev.tenon.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.run.Datasets;
import dev.tenon.run.Pipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class WritingTest extends OnBroker {

  /** Stands for the death of the process, in that nothing in Tenon catches it. */
  private static final class Halt extends Error {
    private static final long serialVersionUID = 1L;
  }

  @Test
  void writesTypedJsonWithAKeyToATopicThatItMakes() {
    write("a.csv", "id,price,note\na 1,1.10,\"x\ty\"\n,2,\n");
    TestTopic made = new TestTopic(BROKER.address(), topic.name() + "-new");
    Pipeline pipeline = pipeline("a: {read: a.csv}", "out: {write: " + at(made) + ", key: id}");
    assertThat(pipeline.validate()).isEmpty();
    assertThat(pipeline.topics("events")).doesNotContain(made.name());
    pipeline.run();
    assertThat(made.committed())
        .containsExactly(
            "a 1 {\"id\":\"a 1\",\"price\":1.10,\"note\":\"x\\ty\"}",
            "{\"id\":null,\"price\":2,\"note\":null}");
    assertStops(
        pipeline("a: {read: a.csv}", "out: {write: " + at(made) + ", mode: replace}"),
        "cannot be replaced");
    assertStops(
        pipeline("a: {read: a.csv}", "out: {write: " + at(made) + ", key: di}"), "no column");
  }

  @Test
  void aHaltAtAnyPointOfTheCommitOrOfTheRecoveryGivesEachMessageOnce() {
    TestTopic out = newTopic(1);
    Pipeline pipeline = pipeline(clicks(""), APPEND, "out: {write: " + at(out) + "}");
    List<String> sent = new ArrayList<>();
    for (boolean halted = true; halted; ) {
      sent.add("{\"n\":" + sent.size() + "}");
      topic.send(sent.get(sent.size() - 1));
      halted = haltsAt(sent.size(), pipeline);
      haltsAt(1, pipeline);
      pipeline.run();
      assertThat(out.committed()).isEqualTo(sent);
      assertThat(result()).hasSize(sent.size() + 1);
    }
    assertThat(sent).hasSizeGreaterThan(4);
    assertThat(folder.resolve(".tenon/outbox")).isEmptyDirectory();
  }

  private boolean haltsAt(int point, Pipeline pipeline) {
    AtomicLong passed = new AtomicLong();
    try {
      pipeline
          .with(
              settings()
                  .withProgress(
                      (activity, done) -> {
                        if (activity.equals("finishing") && passed.incrementAndGet() == point) {
                          throw new Halt();
                        }
                      }))
          .run();
      return false;
    } catch (Halt e) {
      return true;
    }
  }

  @Test
  void aMessageThatTheBrokerRefusesCommitsNothing() {
    TestTopic out = newTopic(1);
    topic.send("{'a':'x'}", "{'a':'" + "x".repeat(5000) + "'}");
    String[] steps = {clicks(""), APPEND, "out: {write: " + at(out) + "}"};
    assertStops(
        connected("kafka: '" + BROKER.address() + "', max.request.size: 2000", steps),
        "cannot write",
        "max.request.size");
    assertThat(Datasets.near(folder, settings()).list()).isEmpty();
    pipeline(steps).run();
    assertThat(out.committed()).hasSize(2);
  }
}
