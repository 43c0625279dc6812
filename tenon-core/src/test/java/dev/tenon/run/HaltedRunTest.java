package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A process dies at each point of the commit in turn. */
class HaltedRunTest extends StoreFixture {
  static final int HALTED = 77;
  private static final String PIPELINE =
      """
      connections:
        db: {url: "jdbc:sqlite:x.db"}
      steps:
        new: {read: in/*.csv, archive: done/, source_column: none}
        all: {write: "dataset:shop/all", mode: append}
        file: {write: all.csv, mode: append}
        table: {write: "table:db/t", mode: upsert, key: n}
        total: {aggregate: {rows: count(), sum: sum(n)}}
        out: {write: total.csv}
      """;

  /** Runs a pipeline, and halts when it says for the given time that it is finishing. */
  static final class Child {
    private Child() {}

    public static void main(String[] arguments) {
      AtomicInteger left = new AtomicInteger(Integer.parseInt(arguments[1]));
      Pipeline.load(Path.of(arguments[0]))
          .with(
              SETTINGS.withProgress(
                  (activity, done) -> {
                    if (activity.equals("finishing") && left.decrementAndGet() == 0) {
                      Runtime.getRuntime().halt(HALTED);
                    }
                  }))
          .run();
    }
  }

  @Test
  void everyRowComesOnceAndEveryFileIsInOnePlace() throws Exception {
    Path pipeline = write("p.yaml", PIPELINE);
    Files.createDirectory(folder.resolve("in"));
    List<String> sent = new ArrayList<>();
    int point = 0;
    for (int status = HALTED; status == HALTED; ) {
      send("a.csv", sent);
      send("b.csv", sent);
      status = start(Child.class, pipeline.toString(), Integer.toString(++point)).waitFor();
      assertThat(status).as(String.join("\n", lines("children.log"))).isIn(0, HALTED);
      assertThat(valuesInFiles())
          .as("halted at point " + point)
          .containsExactlyInAnyOrderElementsOf(sent);

      // A newcomer takes the path of a file that was archived, whether or not the store knows.
      send(namesIn("in").contains("a.csv") ? "c.csv" : "a.csv", sent);
      pipeline("p.yaml").run();

      assertThat(rows("shop/all"))
          .as("after point " + point)
          .containsExactlyInAnyOrderElementsOf(sent);
      assertThat(lines("all.csv").stream().skip(1)).containsExactlyElementsOf(rows("shop/all"));
      assertThat(lines("total.csv"))
          .endsWith(sent.size() + "," + sent.size() * (sent.size() + 1) / 2);
      assertThat(namesIn("in")).isEmpty();
      assertThat(valuesInFiles()).containsExactlyInAnyOrderElementsOf(sent);
    }
    assertThat(point).isGreaterThan(9);
    assertThat(namesIn("tmp")).noneMatch(name -> name.contains("sqlite") || name.contains("tenon"));
    try (Rows table =
        Pipeline.of(
                PIPELINE.substring(0, PIPELINE.indexOf("  new:")) + "  t: {read: \"table:db/t\"}",
                folder)
            .show("t")) {
      assertThat(table.total()).isEqualTo(sent.size());
    }
    assertThat(datasets().prune(null, 1000).files()).isPositive();
    assertThat(rows("shop/all")).hasSameSizeAs(sent);
  }

  @Test
  void aFileThatWasEditedAfterAnUnfinishedRunIsNotOverwritten() throws IOException {
    write("p.yaml", COLLECTOR.replace("\"dataset:shop/all\"", "all.csv"));
    write("in/a.csv", "n\n1\n");
    RunSettings failing =
        SETTINGS.withProgress(
            (activity, done) -> {
              if (Files.exists(folder.resolve("all.csv"))) {
                throw new IllegalStateException("cut short");
              }
            });
    assertThatThrownBy(pipeline("p.yaml").with(failing)::run).hasMessage("cut short");
    write("all.csv", "n\n7\n");

    assertThatThrownBy(pipeline("p.yaml")::run).hasMessageContaining("has changed since a run");
    Files.delete(folder.resolve(".tenon/undo").resolve(namesIn(".tenon/undo").get(0)));
    pipeline("p.yaml").run();

    assertThat(lines("all.csv")).containsExactly("n", "7", "1");
  }

  private void send(String name, List<String> sent) throws IOException {
    sent.add(Integer.toString(sent.size() + 1));
    write("in/" + name, "n\n" + sent.size() + "\n");
  }

  private List<String> valuesInFiles() throws IOException {
    List<String> values = new ArrayList<>();
    for (String place : List.of("in", "done")) {
      for (String name : namesIn(place)) {
        values.add(lines(place + "/" + name).get(1));
      }
    }
    return values;
  }
}
