package dev.tenon.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.ledger.Explanation;
import dev.tenon.ledger.Findings;
import dev.tenon.run.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine plans otherwise, and the searches meet their limits, only where tables are large. */
class LargeTablesTest {
  @TempDir Path folder;

  private void write(String name, String header, int rows, IntFunction<String> row)
      throws IOException {
    Files.writeString(
        folder.resolve(name),
        IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header, "\n")));
  }

  @Test
  void aRowIsFollowedThroughAFilter() throws IOException {
    write("a.csv", "id,n,x,y\n", 30_000, row -> row + "," + row % 7 + ",x,y");
    Explanation why =
        Pipeline.of("steps: {a: {read: a.csv}, f: {filter: n > 0}}", folder)
            .why("f", Map.of("id", "29000"), List.of());
    assertThat(why.rows().get(0)).extracting(Explanation.Cell::place).containsOnly("a.csv:29002");
  }

  @Test
  void pastTheLimitsFindingsNeedAReportAndAMendSaysAtLeast() throws IOException {
    write("a.csv", "id\n", 110_000, row -> "K-" + row);
    write("b.csv", "id\n", 110_000, row -> "K" + row);
    Pipeline pipeline =
        Pipeline.of(
            "steps: {a: {read: a.csv}, b: {read: b.csv}, j: {join: [a, b], on: id}}", folder);
    assertThat(pipeline.run().step("j").findings()).isNull();
    Findings findings =
        Objects.requireNonNull(pipeline.run(folder.resolve("r.json")).step("j").findings());
    assertThat(findings.nearMisses()).hasSize(100);
    assertThat(findings.mends())
        .singleElement()
        .matches(mend -> mend.atLeast() && mend.rows() == 100_000);
  }

  @Test
  void aLittleUsedReferenceIsSuggestedBeforeMeasuresThatOverlap() throws IOException {
    write(
        "a.csv",
        "port,minutes,delay\n",
        50_000,
        row -> "P" + row % 50 + "," + row % 301 + "," + row % 11);
    write("b.csv", "code,height,zone\n", 1500, row -> "P" + row + "," + row % 900 + "," + row % 9);
    Pipeline pipeline = Pipeline.of("steps: {a: {read: a.csv}, b: {read: b.csv}}", folder);
    assertThat(pipeline.suggestKeys("a", "b").get(0).keys()).isEqualTo(Map.of("port", "code"));
  }
}
