package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.ledger.ExplanationText;
import dev.tenon.plan.Source;
import dev.tenon.store.DatasetName;
import dev.tenon.store.DatasetVersions;
import dev.tenon.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CompactionTest extends StoreFixture {
  @BeforeEach
  void writePipeline() throws IOException {
    write("p.yaml", COLLECTOR);
  }

  private void append(int from, int to) throws IOException {
    for (int id = from; id <= to; id++) {
      write("in/" + id + ".csv", "id\n" + id + "\n");
      pipeline("p.yaml").run();
    }
  }

  private static List<String> ids(int from, int to) {
    return IntStream.rangeClosed(from, to).mapToObj(String::valueOf).toList();
  }

  @Test
  void appendsShareAFewFilesAndEveryVersionKeepsItsRows() throws IOException {
    append(1, 21);

    assertThat(namesIn(".tenon/segments")).as("of 16, 4 and 1 rows").hasSize(3);
    for (int version : List.of(1, 4, 5, 15, 16, 17, 20, 21)) {
      assertThat(rows("shop/all@" + version)).isEqualTo(ids(1, version));
    }
    try (Datasets.Diff diff = datasets().diff("shop/all@3", "shop/all@18", List.of("id"), null)) {
      assertThat(List.of(diff.added(), diff.removed(), diff.changed()))
          .containsExactly(15L, 0L, 0L);
    }
  }

  @Test
  void rowsAddedAfterARollbackFollowTheRowsThatItKept() throws IOException {
    append(1, 5);
    datasets().rollBack("shop/all", 2);
    append(11, 17);

    List<String> expected = new ArrayList<>(ids(1, 2));
    expected.addAll(ids(11, 17));
    assertThat(rows("shop/all")).isEqualTo(expected);
    assertThat(rows("shop/all@3")).isEqualTo(ids(1, 3));
    assertThat(rows("shop/all@5")).isEqualTo(ids(1, 5));
    assertThat(rows("shop/all@6")).isEqualTo(ids(1, 2));
    datasets().prune(null, 1);
    assertThat(rows("shop/all")).isEqualTo(expected);
  }

  @Test
  void aReaderKeepsItsFilesUntilItIsDone() throws IOException {
    append(1, 3);
    try (Store store = Store.open(folder.resolve(".tenon"), () -> {}).orElseThrow()) {
      Source reading = new DatasetVersions(store).find(DatasetName.of("shop/all")).open(store);
      append(4, 4);

      assertThat(reading.stored()).hasSize(3).allSatisfy(part -> assertThat(part.path()).exists());
    }
    append(5, 5);

    assertThat(namesIn(".tenon/segments")).hasSize(2);
  }

  @Test
  void mergedRowsKeepTheirColumnsAndOrigins() throws IOException {
    write(
        "p.yaml",
        """
        steps:
          new: {read: in/*.csv, archive: done/, source_column: none, missing: blank}
          out: {write: "dataset:shop/all", mode: append, missing: blank}
          count: {sql: "SELECT count(*) AS n FROM new"}
          total: {write: "dataset:shop/count"}
        """);
    append(1, 3);
    write("in/4.csv", "id,note\n4,late\n");
    pipeline("p.yaml").run();

    assertThat(rows("shop/all")).containsExactly("1,", "2,", "3,", "4,late");
    assertThat(rows("shop/all@2")).containsExactly("1", "2");
    assertThat(rows("shop/count")).containsExactly("4");
    assertThat(ExplanationText.of(pipeline("p.yaml").why("new", Map.of("id", "2"), List.of())))
        .contains("2.csv:2");
  }
}
