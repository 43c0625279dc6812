package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.ledger.ExplanationText;
import dev.tenon.problem.TenonException;
import dev.tenon.value.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class StoreTest extends StoreFixture {

  /** These folders were made by Tenon 0.1.0. Never make them again: add one for each new format. */
  private void thaw(String name) throws IOException {
    Path frozen = Path.of("src/test/stores", name);
    try (Stream<Path> files = Files.walk(frozen)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy =
            folder.resolve(frozen.relativize(file).toString().replaceFirst("^store", ".tenon"));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }

  @Test
  void theFirstFormatKnowsAReadAgainByEachOfItsOptions() throws IOException {
    thaw("format-1-options");

    // Options that seemed changed would stop the run for the kept rows, and read the lost workbook.
    write("in/2.csv", "Sales\nzip;Tag;Betrag\n04109;02/02/2024;2,25\n");
    pipeline("p.yaml").run();

    assertThat(rows("shop/total")).containsExactly("3.75");
    assertThat(rows("shop/rates")).containsExactly("EUR,2");
  }

  @Test
  void aResetReadsWhatTheFirstFormatArchivedInTheOrderItCame() throws IOException {
    thaw("format-1-archive");
    write("inbox/a.csv", "id,v\n1,third\n");
    pipeline("p.yaml").run();
    write("done/b.csv", "id,v\n1,corrected\n");

    for (int resets = 0; resets < 2; resets++) {
      pipeline("p.yaml").run(Set.of(RunOption.RESET));

      assertThat(rows("shop/log"))
          .containsExactly("1,corrected,b.csv", "1,second,b.csv", "1,third,a.csv");
      assertThat(rows("shop/latest")).containsExactly("1,third,a.csv");
    }
  }

  @Test
  void aResetStopsIfAFileThatTheFirstFormatArchivedIsGone() throws IOException {
    thaw("format-1-archive");
    Files.createDirectory(folder.resolve("inbox"));
    Files.delete(folder.resolve("done/b.csv"));

    assertThatThrownBy(() -> pipeline("p.yaml").run(Set.of(RunOption.RESET)))
        .hasMessageContaining("drop the rows of inbox/b.csv");
    assertThat(rows("shop/log")).containsExactly("1,first,b.csv", "1,second,b.csv");
  }

  @Test
  void theFirstFormatOpensAndGoesOn() throws IOException {
    thaw("format-1");

    assertThat(rows("shop/kinds@1"))
        .containsExactly("Zoë,007,1.10,true,2024-01-31,2024-01-31 09:05:00,2024-01-31T09:05Z,$5,");
    assertThat(
            datasets().log("shop/kinds").get(0).columns().stream()
                .map(column -> column.type().kind()))
        .containsExactly(
            Kind.TEXT,
            Kind.CODE,
            Kind.NUMBER,
            Kind.BOOLEAN,
            Kind.DATE,
            Kind.TIMESTAMP,
            Kind.INSTANT,
            Kind.TEXT,
            Kind.EMPTY);
    assertThat(datasets().runs(10)).hasSize(2).allMatch(run -> run.pipeline().equals("p.yaml"));

    // One file has been read, one row is held, and the static source is gone.
    write("events/3.csv", "user,at\nu1,2024-05-01 11:00:00\n");
    pipeline("p.yaml").run();

    assertThat(rows("web/seen"))
        .containsExactly(
            "u1,2024-05-01 09:00:00,free",
            "u1,2024-05-01 10:00:00,pro",
            "u1,2024-05-01 10:30:00,pro");
    assertThat(rows("web/count")).containsExactly("4");
    assertThat(
            ExplanationText.of(
                pipeline("p.yaml").why("events", Map.of("at", "2024-05-01 10:30:00"), List.of())))
        .contains("events/2.csv:2");
  }

  @Test
  void theFirstFormatKeepsItsVersionsWhenItsSegmentsAreMerged() throws IOException {
    thaw("format-1");
    List<String> first = rows("web/seen@1");
    List<String> second = rows("web/seen@2");
    for (int hour = 11; hour < 16; hour++) {
      write("events/" + hour + ".csv", "user,at\nu1,2024-05-01 " + hour + ":00:00\n");
      pipeline("p.yaml").run();
    }

    assertThat(rows("web/seen@1")).isEqualTo(first);
    assertThat(rows("web/seen@2")).isEqualTo(second);
    assertThat(rows("web/seen")).startsWith(second.toArray(String[]::new)).hasSize(7);
  }

  @Test
  void theFirstFormatKeepsItsProgressWhereAVariableGivesThePath() throws IOException {
    thaw("format-1");
    String yaml = Files.readString(folder.resolve("p.yaml"));
    write("p.yaml", yaml.replace("events/*.csv", "\"${env.FILES}\""));
    assertThat(folder.resolve("p.yaml")).content().contains("${env.FILES}");
    write("events/3.csv", "user,at\nu1,2024-05-01 11:00:00\n");

    pipeline("p.yaml")
        .with(
            SETTINGS.withEnvironment(Map.of("TENON_SETTLE_SECONDS", "0", "FILES", "events/*.csv")))
        .run();

    assertThat(rows("web/count")).containsExactly("4");
  }

  @Test
  void theFirstFormatGoesOnAfterARunThatWasKilledWhileItAppended() throws IOException {
    thaw("format-1-killed");
    assertThat(lines("all.csv")).containsExactly("n", "1", "2", "3");
    assertThat(rows("shop/all")).containsExactly("1", "2");

    pipeline("p.yaml").run();

    assertThat(lines("all.csv")).containsExactly("n", "1", "2", "3");
    assertThat(rows("shop/all")).containsExactly("1", "2", "3");
  }

  @Test
  void aResetStopsIfTheFirstFormatsArchiveWasEmptied() throws IOException {
    thaw("format-1-killed");
    pipeline("p.yaml").run();
    Files.delete(folder.resolve("all.csv"));
    Files.delete(folder.resolve("done/1.csv"));
    Files.move(folder.resolve("done/2.csv"), folder.resolve("in/2.csv"));

    assertThatThrownBy(() -> pipeline("p.yaml").run(Set.of(RunOption.RESET)))
        .hasMessageContaining("drop the rows of in/1.csv, which");
    assertThat(rows("shop/all")).containsExactly("1", "2", "3");

    write("in/1.csv", "n\n1\n");
    pipeline("p.yaml").run(Set.of(RunOption.RESET));
    pipeline("p.yaml").run(Set.of(RunOption.RESET));
    assertThat(rows("shop/all")).containsExactlyInAnyOrder("1", "2", "3");
  }

  @Test
  void aNewerFormatIsRefusedAndLeftAlone() throws Exception {
    thaw("format-1");
    Path catalog = folder.resolve(".tenon/catalog.db");
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + catalog);
        Statement statement = connection.createStatement()) {
      statement.execute("PRAGMA user_version = 99");
    }
    byte[] before = Files.readAllBytes(catalog);

    assertThatThrownBy(datasets()::list).hasMessageContainingAll("format 99", "newer Tenon");
    assertThatThrownBy(pipeline("p.yaml")::run).hasMessageContaining("format 99");
    assertThat(catalog).hasBinaryContent(before);
  }

  @Test
  void lookingChangesNothing() throws IOException {
    thaw("format-1");
    write("events/3.csv", "user,at\nu1,2024-05-01 11:00:00\n");
    byte[] before = Files.readAllBytes(folder.resolve(".tenon/catalog.db"));
    List<String> segments = namesIn(".tenon/segments");

    assertThat(pipeline("p.yaml").validate()).isEmpty();
    pipeline("p.yaml").sql(null);
    pipeline("p.yaml").show("count").close();

    assertThat(folder.resolve(".tenon/catalog.db")).hasBinaryContent(before);
    assertThat(namesIn(".tenon/segments")).isEqualTo(segments);
  }

  @Test
  void damageIsNamed() throws IOException {
    thaw("format-1");
    for (String segment : namesIn(".tenon/segments")) {
      Files.delete(folder.resolve(".tenon/segments").resolve(segment));
    }
    assertThatThrownBy(() -> rows("shop/kinds"))
        .isInstanceOf(TenonException.class)
        .hasMessageContaining("has lost");

    write(".tenon/catalog.db", "not a database, though it is long enough to be taken for one");
    assertThatThrownBy(datasets()::list)
        .isInstanceOf(TenonException.class)
        .hasMessageContaining("cannot use the store");
  }

  @Test
  void anAppendReadsOnlyRecentRowsAndTakesConstantRoom() throws IOException {
    write("p.yaml", COLLECTOR);
    Path aside = folder.resolve("aside");
    List<Path> oldest = new ArrayList<>();
    for (int run = 0; run < 60; run++) {
      write("in/a.csv", "n\n" + run + "\n");
      pipeline("p.yaml").run();
      if (run == 15) {
        assertThat(namesIn(".tenon/segments")).hasSize(1);
        oldest.add(folder.resolve(".tenon/segments").resolve(namesIn(".tenon/segments").get(0)));
        Files.move(oldest.get(0), aside);
      }
    }
    Files.move(aside, oldest.get(0));

    assertThat(rows("shop/all"))
        .isEqualTo(IntStream.range(0, 60).mapToObj(Integer::toString).toList());
    assertThat(Files.size(folder.resolve(".tenon/catalog.db"))).isLessThan(60_000 + 60 * 1500);
  }

  @Test
  void aPruneLeavesFilesThatAreNotItsOwn() throws IOException {
    thaw("format-1");
    Path stranger = write(".tenon/segments/mine.parquet", "x");

    assertThat(datasets().prune(null, 1).versions()).isPositive();

    assertThat(stranger).exists();
    assertThat(rows("web/seen")).hasSize(2);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFileThatIsOpenForWritingIsLeftForLater() throws IOException {
    write("p.yaml", COLLECTOR);
    write("in/a.csv", "n\n1\n");
    try (OutputStream copying = Files.newOutputStream(folder.resolve("in/b.csv"))) {
      copying.write("n\n2".getBytes(StandardCharsets.UTF_8));
      assertThat(pipeline("p.yaml").run().step("new").notes())
          .anyMatch(note -> note.contains("in/b.csv"));
      copying.write("0\n".getBytes(StandardCharsets.UTF_8));
    }
    pipeline("p.yaml").run();

    assertThat(rows("shop/all")).containsExactly("1", "20");
  }

  @Test
  void aFileThatChangesDuringTheRunIsNotCommitted() throws IOException {
    write("p.yaml", COLLECTOR);
    Path file = write("in/a.csv", "n\n1\n");
    RunSettings meddling =
        SETTINGS.withProgress(
            (activity, done) -> {
              if (activity.equals("out")) {
                assertThat(file.toFile().setLastModified(0)).isTrue();
              }
            });

    assertThatThrownBy(pipeline("p.yaml").with(meddling)::run)
        .hasMessageContaining("changed while it was being read");

    assertThat(datasets().list()).isEmpty();
    assertThat(file).exists();
  }

  @Test
  void aRenamedPipelineKeepsItsProgress() throws IOException {
    thaw("format-1");
    Files.move(folder.resolve("p.yaml"), folder.resolve("q.yaml"));

    assertThat(pipeline("q.yaml").run().step("events").notes()).contains("nothing new");
  }

  @Test
  void aPipelineWithNoFileNeedsAName() throws IOException {
    write("in/a.csv", "n\n1\n");

    assertThatThrownBy(Pipeline.of(COLLECTOR, folder).with(SETTINGS)::run)
        .hasMessageContaining("needs a name");
    Pipeline.of("name: mine\n" + COLLECTOR, folder).with(SETTINGS).run();

    assertThat(datasets().log("shop/all").get(0).pipeline()).isEqualTo("mine");
  }
}
