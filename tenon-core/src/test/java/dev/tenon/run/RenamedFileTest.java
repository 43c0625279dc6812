package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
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
}
