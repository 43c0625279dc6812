package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs that the engine and the readers split between threads. */
class LargeInputsTest {
  private static final int ROWS = 260_000;
  private static final int KEYS = 1000;

  @TempDir static Path folder;

  @BeforeAll
  static void writeTables() throws IOException {
    StringBuilder large = new StringBuilder("row,key,day,code,note\n");
    for (int i = 1; i <= ROWS; i++) {
      large.append(i + "," + key(i) + ",2024-01-1" + i % 7 + "," + (i == ROWS ? "0.5" : i % 5));
      large.append(",words to make the file long enough to split\n");
    }
    Files.writeString(folder.resolve("large.csv"), large);
    StringBuilder small = new StringBuilder("key,day,label\n");
    for (int i = KEYS / 2; i < KEYS + 10; i++) {
      small.append(i + ",2024-01-13,label " + i + "\n");
    }
    Files.writeString(folder.resolve("small.csv"), small);
  }

  private static int key(int row) {
    return row % KEYS * 7919 % KEYS;
  }

  @Test
  void aJoinKeepsTheLeftsOrder() throws IOException {
    List<String> rows =
        IntStream.rangeClosed(1, ROWS)
            .filter(row -> key(row) >= KEYS / 2)
            .mapToObj(row -> row + ",label " + key(row))
            .toList();

    String joined =
        output(
            "{join: [large, small], on: key, how: inner}\n  c: {convert: {keep: [row, label]}}", 4);

    assertSame(joined, "row,label\n" + String.join("\n", rows) + "\n");
  }

  @Test
  void theLastRowCountsTowardsAType() throws IOException {
    assertThat(output("{aggregate: {total: sum(code)}, from: large}", 4))
        .isEqualTo("total\n520000.5\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{join: [small, large], on: key, how: outer}",
        "{merge: {large: {key: key, sort: day desc, max_per_group: 1}, small: {key: key}}}",
        "{lookup: large, from: small, on: key, time: day, window: 2d, columns: {r: row, s: sum(code)}}",
        "{dedupe: [key, code], sort: day, from: large}",
        "{aggregate: {first: first(row), usual: mostFrequent(day)}, by: key, from: large}",
        "{sort: day desc, from: large}"
      })
  void oneThreadGivesTheSameBytesAsMany(String step) throws IOException {
    assertSame(output(step, 4), output(step, 1));
  }

  private static String output(String step, int threads) throws IOException {
    String yaml =
        """
        steps:
          large: {read: large.csv}
          small: {read: small.csv}
          s: %s
          out: {write: out.csv}
        """
            .formatted(step);
    Pipeline.of(yaml, folder).with(RunSettings.defaults().withThreads(threads)).run();
    return Files.readString(folder.resolve("out.csv"));
  }

  /** A failure would otherwise print both outputs whole. */
  private static void assertSame(String actual, String expected) {
    assertThat(Arrays.mismatch(actual.lines().toArray(), expected.lines().toArray()))
        .as("the first line that differs")
        .isEqualTo(-1);
  }
}
