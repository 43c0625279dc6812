package dev.tenon.studio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.problem.TenonException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetsTest {
  @TempDir Path folder;

  @Test
  void aWatchPublishesVersionsThatCanBeComparedAndRolledBack() throws Exception {
    Path job = Files.createDirectory(folder.resolve("job"));
    Files.writeString(job.resolve("a.csv"), "id,price\n1,1.10\n");
    Files.writeString(
        job.resolve("p.yaml"),
        "steps:\n  a: {read: a.csv}\n  out: {write: \"dataset:shop/prices\"}\n");
    try (StudioClient studio = new StudioClient(folder, folder)) {
      studio.send("POST", "job", Map.of("path", "job/p.yaml", "watch", true));
      awaitJob(studio, state -> state.get("runs").asInt() == 1);
      assertThat(studio.send("POST", "job", Map.of("path", "job/p.yaml")).status()).isEqualTo(409);
      Files.writeString(job.resolve("a.csv"), "id,price\n1,1.25\n2,3\n");
      awaitJob(studio, state -> state.at("/steps/out/rows").asInt() == 2);
      studio.send("DELETE", "job?path=job/p.yaml", "");
      awaitJob(studio, state -> state.get("state").asText().equals("done"));

      JsonNode home = studio.get("home").json();
      assertThat(home.at("/datasets/0/version").asInt()).isEqualTo(2);
      assertThat(home.get("runs").findValuesAsText("pipeline"))
          .containsExactly("job/p.yaml", "job/p.yaml");
      JsonNode diff =
          studio
              .send(
                  "POST",
                  "dataset/diff",
                  Map.of("name", "shop/prices", "from", 1, "to", 2, "keys", List.of("id")))
              .json();
      assertThat(diff.at("/rows/0").toString())
          .isEqualTo("[\"changed\",\"1\",\"price\",\"1.10\",\"1.25\"]");

      Map<String, Object> latest = Map.of("location", "dataset:shop/prices", "limit", 9);
      assertThat(studio.send("POST", "rows", latest).json().get("total").asInt()).isEqualTo(2);
      studio.send("POST", "dataset/rollback", Map.of("name", "shop/prices", "version", 1));
      assertThat(studio.send("POST", "rows", latest).json().at("/rows/0/1").asText())
          .isEqualTo("1.10");
      Map<String, Object> outdated = Map.of("name", "shop/prices", "version", 2);
      assertThat(studio.send("POST", "dataset/clear", outdated).status()).isEqualTo(409);
      assertThat(
              studio
                  .send("POST", "dataset/clear", Map.of("name", "shop/prices", "version", 3))
                  .json()
                  .at("/versions/0/rows")
                  .asInt())
          .isZero();
    }
  }

  @Test
  void aStoreAboveTheFolderIsNotUsedUnasked() throws IOException {
    Files.createDirectory(folder.resolve(".tenon"));
    Path inner = Files.createDirectory(folder.resolve("inner"));
    assertThatThrownBy(() -> new StudioClient(inner, inner))
        .isInstanceOf(TenonException.class)
        .hasMessageContaining("--store");
  }

  @Test
  void theTablesOfAConnectionAreListed() throws Exception {
    String text =
        "connections: {crm: {url: \"jdbc:sqlite:crm.db\"}}\nsteps:\n  a: {read: a.csv}\n  out: {write: \"table:crm/all details\"}\n";
    Files.writeString(folder.resolve("a.csv"), "id\n1\n");
    Files.writeString(folder.resolve("p.yaml"), text);
    try (StudioClient studio = new StudioClient(folder, folder)) {
      studio.run("p.yaml");
      assertThat(studio.ask("tables", text, "connection", "crm").json().get("locations").toString())
          .isEqualTo("[\"table:crm/all details\"]");

      String copying =
          text.replace(
              "a.csv", "\"table:crm\", query: \"VACUUM INTO '" + folder.resolve("copy.db") + "'\"");
      assertThat(studio.ask("check", copying).json().get("problems")).isNotEmpty();
      assertThat(folder.resolve("copy.db")).doesNotExist();
    }
  }

  private static void awaitJob(StudioClient studio, Predicate<JsonNode> reached) throws Exception {
    for (int tries = 0; !reached.test(studio.get("job?path=job/p.yaml").json()); tries++) {
      assertThat(tries).as(studio.get("job?path=job/p.yaml").body()).isLessThan(1200);
      Thread.sleep(50);
    }
  }
}
