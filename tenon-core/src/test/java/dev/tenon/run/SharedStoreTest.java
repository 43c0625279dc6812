package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.ledger.Ledger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Several processes and threads use one store at once. */
class SharedStoreTest extends StoreFixture {
  private static final int RUNS = 15;

  /** Sends files to a pipeline's own inbox, and runs it after each. */
  static final class Writer {
    private Writer() {}

    public static void main(String[] arguments) throws IOException {
      Path own = Path.of(arguments[0]);
      for (int run = 0; run < RUNS; run++) {
        Files.writeString(own.resolve("in/a.csv"), "n\n" + own.getFileName() + run + "\n");
        Pipeline.load(own.resolve("p.yaml")).with(SETTINGS).run();
      }
    }
  }

  @Test
  void twoWritersAReaderAndPruneLoseNothing() throws Exception {
    List<String> expected = new ArrayList<>();
    // The upsert leaves files behind for the prune, which the reader may be reading.
    write("x/p.yaml", COLLECTOR);
    write("y/p.yaml", COLLECTOR.replace("append", "upsert, key: n"));
    write("x/in/a.csv", "n\nfirst\n");
    write("y/in/a.csv", "");
    pipeline("x/p.yaml").run();
    expected.add("first");
    List<Process> writers = new ArrayList<>();
    try {
      for (String name : List.of("x", "y")) {
        IntStream.range(0, RUNS).forEach(run -> expected.add(name + run));
        writers.add(start(Writer.class, folder.resolve(name).toString()));
      }
      BooleanSupplier writing = () -> writers.stream().anyMatch(Process::isAlive);
      CompletableFuture<Integer> pruned =
          CompletableFuture.supplyAsync(
              () -> {
                int files = 0;
                while (writing.getAsBoolean()) {
                  files += datasets().prune(null, 1).files();
                  assertThat(rows("shop/all")).startsWith("first");
                }
                return files;
              });
      for (List<String> before = List.of("first"); writing.getAsBoolean(); ) {
        List<String> now = rows("shop/all");
        assertThat(now).startsWith(before.toArray(String[]::new)).doesNotHaveDuplicates();
        before = now;
      }
      assertThat(pruned.get() + datasets().prune(null, 1).files()).isPositive();
      for (Process writer : writers) {
        assertThat(writer.waitFor()).as(String.join("\n", lines("children.log"))).isZero();
      }
    } finally {
      writers.forEach(Process::destroyForcibly);
    }
    assertThat(rows("shop/all")).containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void racingRunsOfOnePipelineTakeEachFileOnce() throws Exception {
    write("p.yaml", COLLECTOR);
    write("in/a.csv", "n\n1\n");
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      List<Future<Ledger>> runs =
          IntStream.range(0, 4)
              .mapToObj(run -> threads.submit(() -> pipeline("p.yaml").run()))
              .toList();
      long read = 0;
      for (Future<Ledger> run : runs) {
        read += run.get().step("new").rows();
      }
      assertThat(read).isEqualTo(1);
    } finally {
      threads.shutdown();
    }
    assertThat(rows("shop/all")).containsExactly("1");
  }

  @Test
  void rowsThatAreStillOpenDoNotHoldUpAPrune() throws IOException {
    write("p.yaml", COLLECTOR);
    write("in/a.csv", "n\n1\n");
    pipeline("p.yaml").run();
    RunSettings impatient = SETTINGS.withCancellation(() -> true);

    try (Rows open =
        Pipeline.of("steps: {a: {read: \"dataset:shop/all\"}}", folder).with(SETTINGS).show("a")) {
      datasets().clear("shop/all");
      assertThat(Datasets.near(folder, impatient).prune(null, 1).files()).isEqualTo(1);
      assertThat(open.head(1)).containsExactly(List.of("1"));
    }
  }
}
