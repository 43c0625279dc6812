package dev.tenon.connector.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.ledger.Ledger;
import dev.tenon.run.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes with {@code by}, where a case cannot hold the input or make the links. */
class SplitOutputTest {
  @TempDir Path folder;

  private Ledger split(int rows, int values) throws IOException {
    Files.writeString(
        folder.resolve("a.csv"),
        IntStream.range(0, rows)
            .mapToObj(row -> "k" + row % values + "," + row + "\n")
            .collect(Collectors.joining("", "k,n\n", "")));
    Path file = folder.resolve("p.yaml");
    Files.writeString(file, "steps:\n  a: {read: a.csv}\n  w: {write: 'out/*.csv', by: k}\n");
    return Pipeline.load(file).run();
  }

  @Test
  void rowsKeepTheirOrderAcrossBatchesAndTheLedgerListsTheFiles() throws IOException {
    Ledger ledger = split(60_000, 2);
    assertThat(ledger.steps().get(1).files()).containsExactly("out/k0.csv", "out/k1.csv");
    List<String> odd = IntStream.range(0, 30_000).mapToObj(at -> "k1," + (2 * at + 1)).toList();
    assertThat(Files.readAllLines(folder.resolve("out/k1.csv")).subList(1, 30_001)).isEqualTo(odd);
  }

  @Test
  void tooManyValuesAreRefusedAndNothingIsWritten() {
    assertThatThrownBy(() -> split(1001, 1001)).hasMessageContaining("more than 1,000 values");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void twoValuesCannotWriteOneFileThroughALink() throws IOException {
    Path first = Files.createDirectory(folder.resolve("out")).resolve("k0.csv");
    Files.writeString(first, "old");
    Files.createLink(folder.resolve("out/k1.csv"), first);
    assertThatThrownBy(() -> split(2, 2)).hasMessageContaining("written twice");
    assertThat(first).hasContent("old");
  }
}
