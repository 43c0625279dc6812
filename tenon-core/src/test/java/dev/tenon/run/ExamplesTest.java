package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each folder of {@code examples} gives what its {@code expected} folder holds, however often it is
 * run.
 */
@Execution(ExecutionMode.CONCURRENT)
class ExamplesTest {
  /** The tests of tenon-kafka run it. */
  private static final String NEEDS_A_BROKER = "live-clickstream";

  @TempDir Path copy;

  static List<Path> examples() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("../examples"))) {
      return folders
          .filter(Files::isDirectory)
          .filter(folder -> !folder.endsWith(NEEDS_A_BROKER))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void givesItsExpectedFiles(Path example) throws IOException {
    for (Path file : filesUnder(example)) {
      if (!file.startsWith("out") && !file.startsWith(".tenon")) {
        Files.createDirectories(copy.resolve(file).getParent());
        Files.copy(example.resolve(file), copy.resolve(file));
      }
    }

    RunSettings settings = RunSettings.defaults().withStore(copy.resolve(".tenon"));
    for (int run = 0; run < 2; run++) {
      assertThat(Pipelines.at(copy).with(settings).run(Set.of(), outcome -> {}))
          .allMatch(Outcome::isSound);
    }

    List<Path> expected = filesUnder(copy.resolve("expected"));
    assertThat(filesUnder(copy.resolve("out"))).isNotEmpty().isEqualTo(expected);
    for (Path file : expected) {
      assertThat(copy.resolve("out").resolve(file))
          .hasSameBinaryContentAs(copy.resolve("expected").resolve(file));
    }
  }

  private static List<Path> filesUnder(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).map(folder::relativize).sorted().toList();
    }
  }
}
