package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A file counts as renamed only if its old path is gone and was not archived. */
class RenamedFileTest extends StoreFixture {
  private static final String IN_PLACE = COLLECTOR.replace("archive: done/", "incremental: true");

  @Test
  void isNotReadAgainAndFreesItsOldName() throws IOException {
    readOneFile(IN_PLACE);
    rename("in/a.csv", "in/b.csv");
    assertThat(run()).containsExactly("1");

    write("in/a.csv", "n\n2\n");
    rename("in/b.csv", "in/c.csv");
    assertThat(run()).containsExactly("1", "2");

    write("in/c.csv", "n\n3\n");
    assertThatThrownBy(this::run).hasMessageContaining("in/c.csv has changed");
  }

  @Test
  void aCopyIsNew() throws IOException {
    readOneFile(IN_PLACE);
    write("in/b.csv", "n\n1\n");
    assertThat(run()).containsExactly("1", "1");

    rename("in/a.csv", "in/c.csv");
    write("in/d.csv", "n\n1\n");
    assertThat(run()).containsExactly("1", "1", "1");
  }

  @Test
  void aSecondExportOfAnArchivedFileIsNew() throws IOException {
    readOneFile(COLLECTOR);
    Files.delete(folder.resolve("done/a.csv"));
    write("in/b.csv", "n\n1\n");

    assertThat(run()).containsExactly("1", "1");
  }

  @Test
  void oneThatWasStillToBeArchivedIsArchivedUnderItsNewName() throws IOException {
    write("p.yaml", COLLECTOR.replace("done/", "old/done/"));
    write("in/a.csv", "n\n1\n");
    write("old", "a file, where the archive needs a folder");
    assertThatThrownBy(this::run).hasMessageContaining("cannot move in/a.csv");
    Files.delete(folder.resolve("old"));
    rename("in/a.csv", "in/b.csv");

    assertThat(run()).containsExactly("1");
    assertThat(namesIn("old/done")).containsExactly("b.csv");
    assertThat(namesIn("in")).isEmpty();
  }

  @Test
  void oneThatWasDeletedBeforeItCouldBeArchivedStopsAReset() throws IOException {
    write("p.yaml", COLLECTOR.replace("done/", "old/done/"));
    write("in/a.csv", "n\n1\n");
    write("old", "a file, where the archive needs a folder");
    assertThatThrownBy(this::run).hasMessageContaining("cannot move in/a.csv");
    Files.delete(folder.resolve("old"));
    Files.delete(folder.resolve("in/a.csv"));
    write("in/b.csv", "n\n2\n");
    run();

    assertThatThrownBy(() -> pipeline("p.yaml").run(Set.of(RunOption.RESET)))
        .hasMessageContaining("drop the rows of old/done/a.csv");
    assertThat(rows("shop/all")).containsExactly("1", "2");
  }

  private void readOneFile(String pipeline) throws IOException {
    write("p.yaml", pipeline);
    write("in/a.csv", "n\n1\n");
    run();
  }

  private void rename(String from, String to) throws IOException {
    Files.move(folder.resolve(from), folder.resolve(to));
  }

  private List<String> run() {
    pipeline("p.yaml").run();
    return rows("shop/all");
  }

  @Test
  void aResetStopsAtAFileBackInTheInboxThatCameBeforeArchivedOnes() throws IOException {
    write(
        "q.yaml",
        """
        steps:
          n: {read: box/*.csv, archive: done/, source_column: none}
          latest: {write: "dataset:a/latest", mode: upsert, key: id}
        """);
    write("box/a.csv", "id,v\n1,old\n");
    write("box/b.csv", "id,v\n1,new\n");
    pipeline("q.yaml").run();
    Files.move(folder.resolve("done/a.csv"), folder.resolve("box/a.csv"));

    assertThatThrownBy(() -> pipeline("q.yaml").run(Set.of(RunOption.RESET)))
        .hasMessageContaining("read the rows of done/a.csv after those of later files");

    // The last file keeps its turn in the inbox.
    Files.move(folder.resolve("box/a.csv"), folder.resolve("done/a.csv"));
    Files.move(folder.resolve("done/b.csv"), folder.resolve("box/b.csv"));
    pipeline("q.yaml").run(Set.of(RunOption.RESET));
    assertThat(rows("a/latest")).containsExactly("1,new");
  }
}
