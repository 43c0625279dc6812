package dev.tenon.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.run.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KillTest extends OnBroker {
  private static final int EVENTS = 1_000_000;
  private static final int USERS = 20_000;
  private static final int KILLS = 20;
  private static final String USERS_STEP = "users: {read: users.csv}";
  private static final String LOOKUP = "enriched: {lookup: users, from: clicks, on: user}";

  @Test
  void everyEventArrivesOnceAndAsInBatchHoweverOftenTheProcessIsKilled() throws IOException {
    topic = newTopic(3);
    TestTopic out = newTopic(2);
    topic.sendMany(
        EVENTS, 3, id -> "{\"id\":" + id + ",\"user\":" + id * 7L % (USERS + 1000) + "}");
    write(
        "users.csv",
        IntStream.range(0, USERS)
            .mapToObj(user -> user + ",p" + user % 97 + "\n")
            .collect(Collectors.joining("", "user,plan\n", "")));
    pipeline(
            "clicks: {read: " + at(topic) + "}",
            USERS_STEP,
            LOOKUP,
            "csv: {write: batch.csv}",
            "json: {write: batch.jsonl}")
        .run();
    Pipeline stream =
        pipeline(
            clicks("batch_size: 12000"),
            USERS_STEP,
            LOOKUP,
            APPEND,
            "out: {write: " + at(out) + "}");

    Random random = new Random(1);
    for (int kill = 0; kill < KILLS; kill++) {
      try (WatchProcess process = new WatchProcess(file(), BROKER.address())) {
        process.awaitOutput("lag");
        // Half die at any moment, and half once the outbox fills, which is close to the two
        // commits.
        if (kill % 2 == 1) {
          Patience.until(() -> folder.resolve(".tenon/outbox").toFile().list().length > 0);
        }
        Patience.pause(random.nextInt(kill % 2 == 1 ? 120 : 500));
      }
    }
    try (WatchProcess process = new WatchProcess(file(), BROKER.address())) {
      process.awaitOutput("lag");
      process.terminate();
      assertThat(process.output())
          .contains("== stream.yaml, after")
          .doesNotContain("error", "stopped");
      assertThat(folder.resolve(".tenon/outbox")).isEmptyDirectory();
    }
    assertThat(stream.run().step("clicks").rows())
        .as("events left after the last kill")
        .isPositive();

    assertSameLines(result(), "batch.csv", EVENTS + 1);
    assertSameLines(out.committed(), "batch.jsonl", EVENTS);
  }

  private void assertSameLines(List<String> lines, String batch, int count) throws IOException {
    Object[] expected =
        Files.readAllLines(folder.resolve(batch)).stream().sorted().distinct().toArray();
    assertThat(expected.length).isEqualTo(count);
    assertThat(lines.size()).isEqualTo(count);
    assertThat(Arrays.mismatch(lines.stream().sorted().toArray(), expected))
        .as("the first line that differs")
        .isEqualTo(-1);
  }
}
