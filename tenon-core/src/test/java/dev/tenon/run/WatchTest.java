package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.watch.Watcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class WatchTest extends StoreFixture {
  private static final ZonedDateTime START = ZonedDateTime.parse("2024-05-01T05:58:00Z");
  private static final String COPY =
      "steps:\n  a: {read: a.csv}\n  out: {write: out.csv, mode: append}\n";

  private final List<Outcome> heard = new ArrayList<>();

  private Watcher watcher(Path path, RunOption... options) {
    return Pipelines.at(path).with(SETTINGS).watcher(Set.of(options), heard::add);
  }

  /** What one look finds to do, so many minutes after the start. */
  private List<String> look(Watcher watcher, int minutes) {
    heard.clear();
    watcher.look(START.plusMinutes(minutes), () -> false);
    return heard.stream()
        .map(outcome -> outcome.pipeline().getFileName() + " " + outcome.status())
        .toList();
  }

  @Test
  void runsWhenASourceOrTheTextChangesAndOutlivesFailures() throws IOException {
    Watcher watcher = watcher(write("p.yaml", COPY));
    assertThat(look(watcher, 0)).containsExactly("p.yaml FAILED");
    assertThat(look(watcher, 0)).isEmpty();
    assertThat(look(watcher, 1)).containsExactly("p.yaml FAILED");

    write("a.csv", "n\n1\n");
    assertThat(look(watcher, 1)).containsExactly("p.yaml RAN");
    assertThat(look(watcher, 9)).isEmpty();

    write("p.yaml", "steps: [");
    assertThat(look(watcher, 9)).containsExactly("p.yaml FAILED");
    assertThat(look(watcher, 9)).isEmpty();
    write("p.yaml", COPY);
    write("a.csv", "n\n22\n");
    assertThat(look(watcher, 9)).containsExactly("p.yaml RAN");
    assertThat(lines("out.csv")).containsExactly("n", "1", "22");
    assertThat(namesIn(".tenon")).isEmpty();
  }

  @Test
  void runsOnceEachTimeThatTheScheduleIsDue() throws IOException {
    write("a.csv", "n\n1\n");
    write("p.yaml", "schedule: 0 6 * * *\n" + COPY);
    Watcher watcher = watcher(folder);

    assertThat(look(watcher, 0)).containsExactly("p.yaml RAN");
    assertThat(look(watcher, 1)).isEmpty();
    assertThat(look(watcher, 2)).containsExactly("p.yaml RAN");
    assertThat(look(watcher, 2)).isEmpty();
    assertThat(look(watcher, 60 * 24 * 3)).containsExactly("p.yaml RAN");
    assertThat(look(watcher, 60 * 24 * 3 + 1)).isEmpty();
  }

  @Test
  void aFolderFollowsItsDatasetsAndResetsOnlyOnce() throws IOException {
    write("z.yaml", COLLECTOR);
    write("a.yaml", "steps:\n  all: {read: \"dataset:shop/all\"}\n  out: {write: out.csv}\n");
    write("in/a.csv", "n\n1\n");
    Watcher watcher = watcher(folder, RunOption.RESET);

    assertThat(look(watcher, 0)).containsExactly("z.yaml RAN", "a.yaml RAN");
    assertThat(look(watcher, 0)).isEmpty();
    write("in/a.csv", "n\n2\n");
    assertThat(look(watcher, 0)).containsExactly("z.yaml RAN", "a.yaml RAN");
    assertThat(lines("out.csv")).containsExactly("n", "1", "2");
  }

  @Test
  void aWatchThatReadsADatasetLetsItsMergedFilesGo() throws IOException {
    write("z.yaml", COLLECTOR);
    write("a.yaml", "steps:\n  all: {read: \"dataset:shop/all\"}\n  out: {write: out.csv}\n");
    Watcher watcher = watcher(folder);
    for (int n = 1; n <= 4; n++) {
      write("in/a.csv", "n\n" + n + "\n");
      assertThat(look(watcher, 0)).containsExactly("z.yaml RAN", "a.yaml RAN");
    }

    assertThat(lines("out.csv")).containsExactly("n", "1", "2", "3", "4");
    assertThat(namesIn(".tenon/segments")).hasSize(1);
  }

  @Test
  void aPipelineDoesNotSetItselfOff() throws IOException {
    write("p.yaml", COLLECTOR);
    write("in/a.csv", "n\n1\n");
    pipeline("p.yaml").run();
    Watcher watcher =
        watcher(
            write(
                "q.yaml",
                "steps:\n  a: {read: \"dataset:shop/all\"}\n  b: {write: \"dataset:shop/all\", mode: append}\n"));

    assertThat(look(watcher, 0)).containsExactly("q.yaml RAN");
    assertThat(look(watcher, 0)).isEmpty();
  }

  @Test
  void isStartedObservedAndStoppedFromJava() throws Exception {
    write("p.yaml", COLLECTOR);
    Files.createDirectory(folder.resolve("in"));
    BlockingQueue<Outcome> outcomes = new LinkedBlockingQueue<>();

    Watch watch = Pipelines.at(folder).with(SETTINGS).watch(Set.of(), outcomes::add);
    try (watch) {
      assertThat(outcomes.take().status()).isEqualTo(Outcome.Status.FRESH);
      Files.move(write("a.csv", "n\n1\n"), folder.resolve("in/a.csv"));
      assertThat(outcomes.take().ledger().step("out").rows()).isEqualTo(1);
    }

    assertThat(watch.isRunning()).isFalse();
    assertThat(rows("shop/all")).containsExactly("1");
  }
}
