package dev.tenon.engine.streaming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.ledger.Ledger;
import dev.tenon.run.Pipeline;
import dev.tenon.run.RunSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A merge that is run one range of keys at a time must not show it. */
class RangePartitionedMergeTest {
  private static final int ROWS = 160_000;
  private static final String PADDING = "x".repeat(110);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"text", "number", "date"})
  void givesTheSameBytesAndLedger(String kind) throws IOException {
    Random random = new Random(kind.length());
    for (String name : List.of("a", "b")) {
      StringBuilder rows = new StringBuilder("key;part;seen;" + name + "\r\n");
      for (int row = 0; row < ROWS; row++) {
        String part = random.nextInt(50) == 0 ? "" : "p" + random.nextInt(2);
        rows.append(
                String.join(
                    ";",
                    key(kind, random),
                    part,
                    "2024-01-1" + random.nextInt(3),
                    row + "," + PADDING))
            .append("\r\n");
      }
      Files.writeString(folder.resolve(name + ".csv"), rows);
    }
    Pipeline pipeline =
        Pipeline.of(
            """
            steps:
              a: {read: a.csv}
              b: {read: b.csv}
              m:
                merge:
                  a: {key: [key, part], max_per_group: 1}
                  b: {key: [key, part], sort: seen desc, max_per_group: 1}
                match: loose
              out: {write: "${name}.csv"}
            """,
            folder);
    Set<String> activities = ConcurrentHashMap.newKeySet();
    RunSettings small =
        RunSettings.defaults()
            .withThreads(2)
            .withMemoryLimit(120_000_000)
            .withProgress((activity, done) -> activities.add(activity));

    Ledger sliced = pipeline.withParameter("name", "sliced").with(small).run();
    Ledger whole = pipeline.withParameter("name", "whole").run();

    assertThat(activities).contains("m, 3 of 3");
    assertThat(sliced.step("m")).isEqualTo(whole.step("m"));
    assertThat(folder.resolve("sliced.csv")).hasSameBinaryContentAs(folder.resolve("whole.csv"));
  }

  @Test
  void seesThatAnotherRangeKeepsItsZeros() throws IOException {
    for (String name : List.of("a", "b")) {
      StringBuilder rows = new StringBuilder("key," + name + "\n01,x\n");
      for (int row = 2; row < ROWS; row++) {
        rows.append(row).append(',').append(PADDING).append(PADDING, 0, 20).append('\n');
      }
      rows.append(name.equals("a") ? "0" : "").append(ROWS).append(",x\n");
      Files.writeString(folder.resolve(name + ".csv"), rows);
    }
    Set<String> activities = ConcurrentHashMap.newKeySet();
    Pipeline pipeline =
        Pipeline.of(
                """
                steps:
                  a: {read: a.csv}
                  b: {read: b.csv}
                  m: {merge: {a: {key: key}, b: {key: key}}}
                  out: {write: out.csv}
                """,
                folder)
            .with(
                RunSettings.defaults()
                    .withThreads(2)
                    .withMemoryLimit(120_000_000)
                    .withProgress((activity, done) -> activities.add(activity)));

    assertThatThrownBy(pipeline::run).hasMessageContaining("differ only in leading zeros");
    assertThat(activities).anyMatch(activity -> activity.startsWith("m, 2 of"));
  }

  private static String key(String kind, Random random) {
    int key = random.nextInt(ROWS / 2) - 1000;
    if (random.nextInt(100) == 0) {
      return "";
    }
    return switch (kind) {
      case "text" -> List.of("a", "A", "_", "Z", "z").get(random.nextInt(5)) + "k" + key + "x";
      case "number" -> key + (random.nextBoolean() ? "" : ",50");
      default -> LocalDate.of(1900, 1, 1).plusDays(key).toString();
    };
  }
}
