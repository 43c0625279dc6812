package dev.tenon.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tenon.oracle.RandomPipelines;
import dev.tenon.problem.TenonException;
import dev.tenon.run.Pipeline;
import dev.tenon.run.RunSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Seeded random pipelines give the same files and ledger, or the same error, on both engines. */
class RandomPipelinesTest {
  @TempDir Path scratch;

  /** So that even these tables are spread over partitions, as large ones are. */
  @BeforeAll
  static void takeNothingForSmall() {
    System.setProperty(SessionTuning.SMALL_ROWS, "0");
  }

  @AfterAll
  static void restore() {
    System.clearProperty(SessionTuning.SMALL_ROWS);
  }

  @TestFactory
  @Execution(ExecutionMode.CONCURRENT)
  Stream<DynamicTest> agree() {
    int sample = Integer.getInteger("sample", 1);
    return IntStream.range(0, Integer.getInteger("seeds", 80))
        .filter(seed -> seed / RandomPipelines.KINDS % sample == 0)
        .mapToObj(seed -> dynamicTest("seed " + seed, () -> compare(seed)));
  }

  private void compare(int seed) throws IOException {
    Path here = Files.createTempDirectory(scratch, "duckdb");
    Path there = Files.createTempDirectory(scratch, "spark");
    Pipeline embedded = RandomPipelines.of(seed, here);
    RunSettings cluster = RunSettings.defaults().withCluster(System.getenv("TENON_ENGINE"), null);
    assertThat(outcome(RandomPipelines.of(seed, there).with(cluster), there))
        .as("seed %s:%n%s", seed, embedded.yaml())
        .isEqualTo(outcome(embedded, here));
  }

  private static Map<String, String> outcome(Pipeline pipeline, Path folder) throws IOException {
    Map<String, String> outcome = new TreeMap<>();
    try {
      outcome.put("ledger", pipeline.run().toString());
    } catch (TenonException e) {
      outcome.put("error", e.getMessage());
    }
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        outcome.put(folder.relativize(file).toString(), Files.readString(file));
      }
    }
    return outcome;
  }
}
