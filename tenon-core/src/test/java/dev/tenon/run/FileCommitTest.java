package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.incremental.RunRequest;
import dev.tenon.inspect.PipelineInspector;
import dev.tenon.problem.TenonException;
import dev.tenon.watch.PipelineFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Files are all or none without a store, under kills, failures and races. */
class FileCommitTest extends StoreFixture {
  private static final String TWO_FOLDERS =
      """
      steps:
        n: {read: n.csv}
        a: {write: a/log.csv, mode: append}
        b: {write: b/log.csv, mode: append}
      """;

  private Path setUp() throws IOException {
    write("n.csv", "n\n1\n");
    write("a/log.csv", "n\n0\n");
    write("b/log.csv", "n\n0\n");
    write("other.yaml", "steps:\n  n: {read: n.csv}\n  w: {write: b/other.csv}\n");
    return write("p.yaml", TWO_FOLDERS);
  }

  @Test
  void theNextRunSettlesACommitThatWasKilledAtAnyStep() throws Exception {
    int point = 0;
    boolean sawHalf = false;
    for (int status = 1; status != 0; ) {
      Path pipeline = setUp();
      status =
          start(HaltedRunTest.Child.class, pipeline.toString(), Integer.toString(++point))
              .waitFor();
      assertThat(status).isIn(0, 77);
      if (!lines("a/log.csv").equals(lines("b/log.csv"))) {
        sawHalf = true;
        pipeline("other.yaml").run();
        assertThat(lines("a/log.csv")).containsExactly("n", "0");

        // Again, but the file that is in place is edited before the next run.
        start(HaltedRunTest.Child.class, pipeline.toString(), Integer.toString(point)).waitFor();
        write("a/log.csv", "n\n0\n1\n7\n");
        pipeline("other.yaml").run();
        assertThat(lines("a/log.csv")).containsExactly("n", "0", "1", "7");
        assertThat(lines("b/log.csv")).containsExactly("n", "0", "1");
      } else {
        pipeline("other.yaml").run();
        assertThat(lines("a/log.csv")).as("point " + point).isEqualTo(lines("b/log.csv"));
      }
    }
    assertThat(sawHalf).isTrue();
    assertThat(hidden()).isEmpty();
  }

  @Test
  void aFailureOfAnyRenameChangesNothing() throws IOException {
    int failures = 0;
    for (String place : List.of("a", "b")) {
      for (int point = 1; point < 10; point++) {
        setUp();
        AtomicInteger left = new AtomicInteger(point);
        RunSettings losing =
            SETTINGS.withProgress(
                (activity, done) -> {
                  if (activity.equals("finishing") && left.decrementAndGet() == 0) {
                    hidden().stream()
                        .filter(file -> file.startsWith(folder.resolve(place)))
                        .filter(file -> file.toFile().length() == "n\n0\n1\n".length())
                        .forEach(file -> file.toFile().delete());
                  }
                });
        List<String> expected = List.of("n", "0", "1");
        try {
          pipeline("p.yaml").with(losing).run();
        } catch (TenonException e) {
          assertThat(e).hasMessageContaining(place + "/log.csv");
          expected = List.of("n", "0");
          failures++;
        }
        assertThat(lines("a/log.csv")).isEqualTo(expected);
        assertThat(lines("b/log.csv")).isEqualTo(expected);
        assertThat(hidden()).isEmpty();
      }
    }
    assertThat(failures).isGreaterThan(3);
  }

  /** An interrupt makes the thread's next read, write or flush of a file fail. */
  @Test
  void aFailureOfAnyFlushOrJournalWriteChangesNothing() throws IOException {
    int failures = 0;
    for (int point = 1; ; point++) {
      setUp();
      AtomicInteger left = new AtomicInteger(point);
      RunSettings failing =
          SETTINGS.withProgress(
              (activity, done) -> {
                if (activity.equals("finishing") && left.decrementAndGet() == 0) {
                  Thread.currentThread().interrupt();
                }
              });
      List<String> expected = List.of("n", "0", "1");
      try {
        pipeline("p.yaml").with(failing).run();
      } catch (TenonException e) {
        assertThat(e).hasMessageContaining("cannot write");
        expected = List.of("n", "0");
        failures++;
      } finally {
        Thread.interrupted();
      }
      assertThat(lines("a/log.csv")).isEqualTo(expected).isEqualTo(lines("b/log.csv"));
      write("other.yaml", TWO_FOLDERS.replace("log.csv", "other.csv"));
      pipeline("other.yaml").run();
      assertThat(lines("a/log.csv")).isEqualTo(expected).isEqualTo(lines("b/log.csv"));
      assertThat(hidden()).isEmpty();
      if (left.get() > 0) {
        break;
      }
    }
    // Two flushes, the record, and its erasure at the least.
    assertThat(failures).isGreaterThanOrEqualTo(4);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aStickyFolderHasLocksForEachUser() throws IOException {
    setUp();
    Files.setAttribute(folder.resolve("b"), "unix:mode", Integer.parseInt("1777", 8));
    // Not even root can open this one, as others cannot open another user's.
    Path others = Files.createDirectory(folder.resolve("b/.tenon-commit"));

    pipeline("p.yaml").run();

    assertThat(lines("b/log.csv")).containsExactly("n", "0", "1");
    assertThat(hidden()).containsExactly(others);
  }

  @Test
  void aSheetThatIsAddedDuringTheRunIsNotLost() throws IOException {
    write("n.csv", "n\nx\n");
    String steps = "steps:\n  n: {read: n.csv}\n  w: {write: %s}\n";
    write("mine.yaml", steps.replace("%s", "mine.xlsx, sheet: Mine"));
    pipeline("mine.yaml").run();
    byte[] mine = Files.readAllBytes(folder.resolve("mine.xlsx"));
    Path book = folder.resolve("x.xlsx");
    for (String target : List.of("x.xlsx", "\"*.xlsx\", by: n")) {
      Files.deleteIfExists(book);
      write("p.yaml", steps.replace("%s", target + ", sheet: Data"));
      AtomicBoolean saved = new AtomicBoolean();
      RunSettings saving =
          SETTINGS.withProgress(
              (activity, done) -> {
                if (activity.equals("finishing") && !saved.getAndSet(true)) {
                  try {
                    Files.write(book, mine);
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                }
              });

      assertThatThrownBy(pipeline("p.yaml").with(saving)::run)
          .hasMessageContaining("x.xlsx changed");
      assertThat(book).hasBinaryContent(mine);
    }
  }

  @Test
  void aStaticReadGuardsOnlyItsOwnSheet() throws IOException {
    write("n.csv", "n\n1\n");
    write("p.yaml", "steps:\n  n: {read: n.csv}\n  w: {write: b.xlsx, sheet: In}\n");
    pipeline("p.yaml").run();
    String steps =
        "steps:\n  n: {read: b.xlsx, sheet: In, static: true}\n  w: {write: b.xlsx, sheet: %s}\n";
    write("p.yaml", steps.replace("%s", "Out"));
    pipeline("p.yaml").run();
    pipeline("p.yaml").run();
    write("p.yaml", steps.replace("%s", "In"));

    assertThatThrownBy(pipeline("p.yaml")::run).hasMessageContaining("would be written over");
  }

  @Test
  void threadsThatAppendAtOnceLoseNothing() throws IOException {
    setUp();
    Pipeline pipeline = pipeline("p.yaml");
    Stream.generate(() -> CompletableFuture.runAsync(pipeline::run, job -> new Thread(job).start()))
        .limit(4)
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(lines("a/log.csv")).containsExactly("n", "0", "1", "1", "1", "1");
    assertThat(lines("b/log.csv")).isEqualTo(lines("a/log.csv"));
    assertThat(hidden()).isEmpty();
  }

  @Test
  void anInputThatChangesAfterItsSurveyIsNamed() throws IOException {
    for (boolean inPlace : List.of(true, false)) {
      Path input = write("n.csv", "n\n1\n");
      write("p.yaml", "steps:\n  n: {read: n.csv}\n  s: {aggregate: {t: sum(n)}}\n");
      try (var session = pipeline("p.yaml").source().open()) {
        var table = session.compiler().compile("s");
        Path next = write(inPlace ? "n.csv" : "next", "n\n1.49\n");
        Files.move(next, input, StandardCopyOption.REPLACE_EXISTING);

        assertThatThrownBy(() -> new PipelineInspector(session).show(table, null))
            .hasMessageContaining("n.csv changed while it was being read");
      }
    }
  }

  @Test
  void aWorkbookThatIsSavedDuringTheCommitIsNotOverwritten() throws IOException {
    write("n.csv", "n\n1\n");
    write("p.yaml", "steps:\n  n: {read: n.csv}\n  w: {write: book.xlsx}\n");
    RunSettings saving =
        SETTINGS.withProgress(
            (activity, done) -> {
              if (Files.exists(folder.resolve(".tenon-commit"))) {
                try {
                  write("book.xlsx", "mine");
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              }
            });

    assertThatThrownBy(pipeline("p.yaml").with(saving)::run)
        .hasMessageContaining("book.xlsx changed");
    assertThat(lines("book.xlsx")).containsExactly("mine");
    assertThat(hidden()).isEmpty();
  }

  @Test
  void aStaticInputIsNotWrittenOver() throws IOException {
    write("n.csv", "n\n1\n");
    String steps = "steps:\n  n: {read: n.csv, static: true}\n  w: {write: %s}\n";
    write("p.yaml", steps.replace("%s", "o.csv"));
    pipeline("p.yaml").run();
    write("p.yaml", steps.replace("%s", "n.csv"));

    assertThatThrownBy(pipeline("p.yaml")::run).hasMessageContaining("would be written over");
  }

  @Test
  void aFolderRestoresAnOverwrittenOutputAndRepeatsNoAppend() throws IOException {
    write("n.csv", "n\n1\n");
    String steps =
        "steps:\n  n: {read: n.csv}\n  o: {write: o.csv, mode: MODE}\n  l: {write: log.csv, mode: append}\n";
    write("1.yaml", steps.replace("MODE", "replace"));
    write("2.yaml", steps.replace("MODE", "append"));
    assertThat(runFolder()).containsExactly(false, false);
    assertThat(runFolder()).containsExactly(true, true);

    write("o.csv", "n\n9\n");
    assertThat(runFolder()).containsExactly(false, false);
    assertThat(runFolder()).containsExactly(true, true);
    Files.delete(folder.resolve("o.csv"));
    assertThat(runFolder()).containsExactly(false, false);

    assertThat(lines("o.csv")).containsExactly("n", "1", "1");
    assertThat(lines("log.csv")).containsExactly("n", "1", "1");
  }

  /** Whether each pipeline was skipped. */
  private List<Boolean> runFolder() {
    List<Boolean> skipped = new ArrayList<>();
    new PipelineFolder(folder, Map.of(), SETTINGS.toEnvironment())
        .run(
            RunRequest.plain(true),
            attempt -> skipped.add(Objects.requireNonNull(attempt.result()).idle()));
    return skipped;
  }

  private List<Path> hidden() {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.getFileName().toString().startsWith(".tenon-")).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
