package dev.tenon.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The real {@code tenon run --watch}, or another command that lasts, in a process of its own. */
final class WatchProcess implements AutoCloseable {
  private final Process process;
  private final Path log;

  WatchProcess(Path pipeline, String broker, String... more) throws IOException {
    this(
        pipeline.getParent(),
        broker,
        Stream.concat(Stream.of("run", "--watch", pipeline.toString()), Stream.of(more)).toList());
  }

  WatchProcess(Path folder, String broker, List<String> arguments) throws IOException {
    log = Files.createTempFile(folder, "watch", ".log");
    List<String> command =
        new ArrayList<>(List.of(System.getProperty("tenon.launcher", "../tenon")));
    command.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().put("KAFKA", broker);
    builder.environment().put("TENON_STORE", folder.resolve(".tenon").toString());
    // What a killed process leaves behind goes with the folder.
    builder.environment().put("TMPDIR", folder.toString());
    process = builder.start();
  }

  String output() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void awaitOutput(String text) {
    Patience.until(
        () -> {
          String output = output();
          if (!process.isAlive() || output.contains("error:")) {
            throw new AssertionError(output());
          }
          return output.contains(text);
        });
  }

  double processorSeconds() {
    return process.info().totalCpuDuration().orElseThrow().toMillis() / 1000.0;
  }

  long pid() {
    return process.pid();
  }

  /** Sends SIGTERM, and waits for the end. */
  void terminate() {
    process.destroy();
    process.onExit().join();
  }

  /** Sends SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
