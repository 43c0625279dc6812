package dev.tenon.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchFolderTest {
  @TempDir Path parent;

  /** A run that fills a scratch folder, says where, and waits. */
  static final class Run {
    private Run() {}

    public static void main(String[] arguments) throws IOException {
      try (ScratchFolder scratch = ScratchFolder.in(Path.of(arguments[0]))) {
        Files.writeString(
            Files.createDirectory(scratch.path().resolve("spill")).resolve("1"), "rows");
        System.out.println(scratch.path());
        System.in.readAllBytes();
      }
    }
  }

  @Test
  void aRunsFolderIsSweptOnlyOnceTheRunIsDead() throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process run =
        new ProcessBuilder(
                java,
                "-cp",
                System.getProperty("java.class.path"),
                Run.class.getName(),
                parent.toString())
            .start();
    try (ScratchFolder own = ScratchFolder.in(parent)) {
      Path other = Path.of(run.inputReader(UTF_8).readLine());
      ScratchFolder.in(parent).close();
      assertThat(other.resolve("spill/1")).exists();

      run.destroyForcibly().waitFor();
      ScratchFolder.in(parent).close();
      assertThat(other).doesNotExist();
      assertThat(own.path()).exists();
    } finally {
      run.destroyForcibly();
    }
    assertThat(parent).isEmptyDirectory();
  }
}
