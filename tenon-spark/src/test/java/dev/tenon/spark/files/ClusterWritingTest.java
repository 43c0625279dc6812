package dev.tenon.spark.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.engine.Workspace;
import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.ledger.Ledger;
import dev.tenon.ledger.StepAccount;
import dev.tenon.problem.TenonException;
import dev.tenon.run.Pipeline;
import dev.tenon.run.RunSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the cluster writes must be what the embedded engine does, and appear whole or not at all.
 */
@ExtendWith(TinyStretches.class)
class ClusterWritingTest {
  private static final String SERVER = System.getenv("TENON_ENGINE");

  @TempDir Path folder;

  @BeforeEach
  void writeInput() throws IOException {
    StringBuilder text = new StringBuilder("id,=name,price,wide,day,at,fine,zoned,flag,huge\n");
    for (int row = 0; row < 24; row++) {
      text.append(
          String.join(
              ",",
              row == 1 ? "1e+3" : "" + row,
              List.of("#1", "\"é, \"\"b\"\"\nc\"", "", "=SUM(A1)").get(row % 4),
              row == 23 ? "-0.125" : row + ".5",
              row == 20 ? "-12345678901234567890.5" : "+1",
              "1969-12-" + (row % 9 + 10),
              row % 2 == 0 ? "2024-01-31T09:05" : "1950-01-31 09:05:01.25",
              "2024-01-31 09:05:00." + (row == 22 ? "123456789" : "5"),
              "2024-01-31 09:05" + List.of("Z", ":00+02:00", ":01.5-0330", ":00 +01").get(row % 4),
              row % 3 == 0 ? "" : "true",
              row == 21 ? "1e+50" : "1"));
      text.append('\n');
    }
    Files.writeString(folder.resolve("a.csv"), text);
  }

  @Test
  void eachFormatIsTheSameAsOneFileAndAsParts() throws IOException {
    List<String> texts = List.of("a.csv", "a.tsv.gz", "a.json", "a.jsonl");
    List<String> others = List.of("a.parquet", "parts.parquet/", "parts.csv.gz/");
    List<String> names = Stream.concat(texts.stream(), others.stream()).toList();
    List<List<String>> notes = new ArrayList<>();
    for (String place : List.of("here/", "there/")) {
      Ledger ledger =
          writeAll(names, place, place.equals("here/") ? RunSettings.defaults() : onCluster(null));
      notes.add(ledger.steps().stream().map(StepAccount::notes).map(List::toString).toList());
    }

    assertThat(notes.get(1)).isEqualTo(notes.get(0));
    assertThat(notes.toString()).contains("7 cells written behind", "24 values written as text");
    for (String name : texts) {
      assertThat(folder.resolve("there/" + name))
          .hasSameBinaryContentAs(folder.resolve("here/" + name));
    }
    for (String name : others) {
      assertThat(readBack("there/" + name)).hasLineCount(31).isEqualTo(readBack("here/" + name));
    }
    assertThat(typesOf("there/a.parquet")).isEqualTo(typesOf("here/a.parquet"));
    assertThat(typesOf("there/parts.parquet/part-00000.parquet"))
        .isEqualTo(typesOf("here/a.parquet"));
    assertThat(names("there/parts.parquet")).contains("part-00000.parquet", "part-00001.parquet");
  }

  @Test
  void addressesAreReplacedWholeThroughAWorkDirectoryAtAnAddress() throws IOException {
    String uri = "file://" + folder + "/";
    Files.createDirectories(folder.resolve("out/parts.csv"));
    Files.writeString(folder.resolve("out/parts.csv/part-00077.csv"), "old\n1\n");
    Files.writeString(folder.resolve("out/one.csv"), "old\n1\n");
    String steps =
        """
        a: {read: "%1$sa.csv"}
        none: {filter: id < 0, from: a}
        w1: {write: "%1$sout/one.csv", from: a, formulas: keep}
        w2: {write: "%1$sout/parts.csv/", from: a}
        w3: {write: "%1$sout/new/none.parquet", from: none}
        w4: {write: local.csv, from: a, formulas: keep}
        """;
    run(steps.formatted(uri), onCluster(uri + "work"));

    run("a: {read: a.csv}\nw: {write: here.csv, from: a, formulas: keep}", RunSettings.defaults());
    assertThat(folder.resolve("out/one.csv")).hasSameBinaryContentAs(folder.resolve("here.csv"));
    assertThat(folder.resolve("local.csv")).hasSameBinaryContentAs(folder.resolve("here.csv"));
    assertThat(readBack("out/parts.csv/")).isEqualTo(readBack("a.csv"));
    assertThat(readBack("out/new/none.parquet")).hasLineCount(1);
    assertThat(names("out")).containsExactly("new", "one.csv", "parts.csv");
    assertThat(names("work")).isEmpty();
  }

  @Test
  void aRunThatFailsOrIsCancelledAtTheLastChangesNothing() throws IOException {
    Files.createDirectories(folder.resolve("out/parts.csv"));
    Files.writeString(folder.resolve("out/one.csv"), "old");
    Files.writeString(folder.resolve("out/local.csv"), "old");
    String steps =
        """
        a: {read: a.csv}
        w1: {write: out/local.csv, from: a}
        w2: {write: "%1$s/out/one.csv", from: a}
        w3: {write: "%1$s/out/parts.csv/", from: a}
        """
            .formatted("file://" + folder);
    RunSettings settings = onCluster(folder + "/work");
    AtomicBoolean late = new AtomicBoolean();
    RunSettings cancelling =
        settings
            .withProgress(
                (activity, done) ->
                    late.compareAndSet(false, activity.endsWith("parts.csv/") && hasHidden()))
            .withCancellation(late::get);
    assertThatThrownBy(() -> run(steps, cancelling)).isInstanceOf(CancellationException.class);
    assertThat(names("out")).containsExactly("local.csv", "one.csv", "parts.csv");

    // The last output finds a stranger in its folder, when the one before is already in place.
    RunSettings intruding =
        settings.withProgress(
            (activity, done) -> {
              if (activity.equals("finishing")) {
                folder.resolve("out/parts.csv/mine").toFile().mkdir();
              }
            });
    assertThatThrownBy(() -> run(steps, intruding)).hasMessageContaining("holds mine");

    assertThat(names("out")).containsExactly("local.csv", "one.csv", "parts.csv");
    assertThat(folder.resolve("out/one.csv")).hasContent("old");
    assertThat(folder.resolve("out/local.csv")).hasContent("old");
    assertThat(names("out/parts.csv")).containsExactly("mine");
    assertThat(names("work")).isEmpty();
  }

  @Test
  void whatAnAddressCannotDoIsRefused() {
    String uri = "file://" + folder + "/";
    Map.of(
            "w: {write: \"%1$sa.csv\", from: a}", "this run also reads it",
            "w: {write: \"%1$sb.csv\", from: a}\nv: {write: b.csv, from: a}", "written twice",
            "w: {write: \"%1$sb.xlsx\", from: a}", "a workbook cannot be at an address",
            "w: {write: \"%1$sb.csv\", from: a, mode: append}", "rows cannot be added to",
            "w: {write: \"%1$sa.csv/b.csv\", from: a}", "a.csv is a file, not a folder",
            "b: {read: \"%1$s*.csv\", incremental: true}",
                "incremental: does not apply to files at an address")
        .forEach(
            (step, message) ->
                assertThatThrownBy(
                        () -> run("a: {read: a.csv}\n" + step.formatted(uri), onCluster(null)))
                    .isInstanceOf(TenonException.class)
                    .hasMessageContaining(message));
  }

  private boolean hasHidden() {
    return names("out").stream().anyMatch(name -> name.startsWith("."));
  }

  private Ledger writeAll(List<String> names, String place, RunSettings settings) {
    StringBuilder steps = new StringBuilder("a: {read: a.csv}\n");
    for (int index = 0; index < names.size(); index++) {
      steps.append("w%d: {write: %s, from: a}\n".formatted(index, place + names.get(index)));
    }
    return run(steps.toString(), settings);
  }

  private static RunSettings onCluster(String workDirectory) {
    return RunSettings.defaults().withCluster(SERVER, workDirectory);
  }

  private Ledger run(String steps, RunSettings settings) {
    return Pipeline.of("name: t\nsteps:\n" + steps.indent(2), folder)
        .with(settings.withStore(folder.resolve("store")))
        .run();
  }

  private String readBack(String location) throws IOException {
    run("a: {read: %s}\nw: {write: back.csv, from: a}".formatted(location), RunSettings.defaults());
    return Files.readString(folder.resolve("back.csv"));
  }

  private List<List<String>> typesOf(String file) {
    try (Workspace workspace = new Workspace(1, null, (activity, done) -> {});
        DuckDb engine = new DuckDb(workspace)) {
      return engine.query("", "DESCRIBE FROM '" + folder.resolve(file) + "'");
    }
  }

  private List<String> names(String name) {
    return Stream.of(folder.resolve(name).toFile().list()).sorted().toList();
  }
}
