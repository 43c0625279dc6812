package dev.tenon.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A folder with a store of its own, and ways to fill it and to look at it. */
abstract class StoreFixture {
  static final RunSettings SETTINGS =
      RunSettings.defaults()
          .withThreads(1)
          .withFindings(false)
          .withEnvironment(Map.of("TENON_SETTLE_SECONDS", "0"));
  static final String COLLECTOR =
      """
      steps:
        new: {read: in/*.csv, archive: done/, source_column: none}
        out: {write: "dataset:shop/all", mode: append}
      """;

  @TempDir Path folder;

  @BeforeEach
  void claimStore() throws IOException {
    Files.createDirectory(folder.resolve(".tenon"));
  }

  Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  Pipeline pipeline(String name) {
    return Pipeline.load(folder.resolve(name)).with(SETTINGS);
  }

  Datasets datasets() {
    return Datasets.near(folder, SETTINGS);
  }

  /** Each row's cells, joined by commas. */
  List<String> rows(String dataset) {
    try (Rows rows = datasets().show(dataset, null)) {
      return rows.head(Integer.MAX_VALUE).stream().map(row -> String.join(",", row)).toList();
    }
  }

  List<String> lines(String file) throws IOException {
    return Files.readAllLines(folder.resolve(file));
  }

  List<String> namesIn(String name) {
    String[] names = folder.resolve(name).toFile().list();
    return names == null ? List.of() : Stream.of(names).sorted().toList();
  }

  /** Runs a main class of the tests in a process of its own. */
  Process start(Class<?> main, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // A process that is halted leaves its scratch files.
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("children.log").toFile()))
        .start();
  }
}
