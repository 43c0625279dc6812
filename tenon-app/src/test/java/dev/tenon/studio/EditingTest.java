package dev.tenon.studio;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditingTest {
  private static final String JOIN =
      """
      steps:
        a: {read: a.csv}
        b: {read: b.csv}
        j: {join: [a, b], on: id}
        out: {write: out/j.csv}
      """;

  @TempDir Path folder;
  private StudioClient studio;

  @BeforeEach
  void start() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "id,day\n1,01/02/2024\n2,03/04/2024\n10,\n");
    Files.writeString(folder.resolve("b.csv"), "id,name\n1,\"two\nlines\"\n10,Öl\n");
    studio = new StudioClient(folder, folder);
  }

  @AfterEach
  void stop() {
    studio.close();
  }

  @Test
  void previewsWriteNothing() throws Exception {
    assertThat(studio.ask("check", JOIN).json().at("/steps/j/columns/2/name").asText())
        .isEqualTo("name");
    assertThat(studio.ask("counts", JOIN).json().at("/steps/j/inputs/a/matched").asInt())
        .isEqualTo(2);
    assertThat(studio.ask("rows", JOIN, "step", "out", "limit", 9).json().get("total").asInt())
        .isEqualTo(3);
    assertThat(
            studio
                .ask(
                    "why",
                    JOIN,
                    "step",
                    "out",
                    "where",
                    Map.of("id", "10"),
                    "columns",
                    List.of("name"))
                .body())
        .contains("b.csv:4");
    assertThat(studio.ask("sql", JOIN).body()).contains("CREATE VIEW");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.csv", "b.csv");
  }

  @Test
  void aBrokenStepLeavesTheOthersUsable() throws Exception {
    String text = JOIN.replace(", on: id", "") + "  twice: {join: [b, b], on: nmae}\n";
    JsonNode problems = studio.ask("check", text).json().get("problems");
    assertThat(problems.findValuesAsText("step")).containsOnly("j", "twice");
    assertThat(studio.ask("counts", text).json().get("steps").fieldNames())
        .toIterable()
        .containsExactly("a", "b");
    assertThat(
            studio
                .ask("keys", text, "left", "a", "right", "b")
                .json()
                .at("/suggestions/0/keys/id")
                .asText())
        .isEqualTo("id");
    assertThat(studio.ask("rows", text, "step", "j", "limit", 9).status()).isEqualTo(400);
  }

  @Test
  void rowsArePagedSortedAndFiltered() throws Exception {
    Files.writeString(
        folder.resolve("a.csv"),
        IntStream.range(0, 300_000)
            .mapToObj(n -> n + ",\"a\nb\"\n")
            .collect(Collectors.joining("", "id,note\n", "")));
    for (int offset : List.of(0, 255, 256, 19_998, 299_999)) {
      JsonNode page = studio.ask("rows", JOIN, "step", "a", "offset", offset, "limit", 2).json();
      assertThat(page.get("total").asInt()).isEqualTo(300_000);
      assertThat(page.at("/rows/0").toString()).isEqualTo("[\"" + offset + "\",\"a\\nb\"]");
    }
    Object sort = Map.of("column", "id", "descending", true);
    Object filters = List.of(Map.of("column", "id", "contains", "99999"));
    JsonNode page =
        studio.ask("rows", JOIN, "step", "j", "limit", 9, "sort", sort, "filters", filters).json();
    assertThat(page.get("rows"))
        .extracting(row -> row.get(0).asText())
        .containsExactly("299999", "199999", "99999");
  }

  @Test
  void aFileThatChangesIsReadAgain() throws Exception {
    assertThat(studio.ask("rows", JOIN, "step", "j", "limit", 9).body()).contains("Öl");
    Files.writeString(folder.resolve("b.csv"), "id,name\n10,Tea\n");
    assertThat(studio.ask("rows", JOIN, "step", "j", "limit", 9).body()).contains("Tea");
  }

  @Test
  void anAmbiguityHasFixesOnItsRead() throws Exception {
    JsonNode problem =
        studio.ask("check", JOIN + "  sorted: {sort: day}\n").json().at("/problems/0");
    assertThat(problem.get("step").asText()).isEqualTo("sorted");
    assertThat(problem.get("fixes").findValuesAsText("date_format"))
        .containsExactly("dd/MM/yyyy", "MM/dd/yyyy");
    assertThat(problem.at("/fixes/0/step").asText()).isEqualTo("a");

    assertThat(fixesFor("n\n\"1,234\"\n")).containsExactly("{decimal:.}", "{decimal:,}");
    assertThat(fixesFor("n\n$5\n$6\n")).containsExactly("{types:{n:number}}", "{types:{n:text}}");
    assertThat(fixesFor("shop,n\nYork,1\nBath,2\nTotal,3\n"))
        .containsExactly("{totals:drop}", "{totals:keep}");
  }

  private List<String> fixesFor(String csv) throws Exception {
    Path file = Files.writeString(Files.createTempFile(folder, "t", ".csv"), csv);
    JsonNode check =
        studio.ask("check", "steps:\n  a: {read: " + file.getFileName() + "}\n").json();
    return check
        .findValue("fixes")
        .valueStream()
        .map(fix -> fix.get("set").toString().replace("\"", ""))
        .toList();
  }

  @Test
  void aFileChangedOnDiskIsNotOverwritten() throws Exception {
    String hash =
        studio
            .send("PUT", "pipeline", Map.of("path", "p.yaml", "text", JOIN))
            .json()
            .get("hash")
            .asText();
    assertThat(studio.send("PUT", "pipeline", Map.of("path", "p.yaml", "text", "x")).status())
        .isEqualTo(409);
    Files.writeString(folder.resolve("p.yaml"), "# theirs\n" + JOIN);
    assertThat(
            studio
                .send("PUT", "pipeline", Map.of("path", "p.yaml", "text", "x", "hash", hash))
                .status())
        .isEqualTo(409);
    assertThat(folder.resolve("p.yaml")).content().startsWith("# theirs");
  }

  @Test
  void anUploadReplacesOtherContentOnlyWhenAskedTo() throws Exception {
    String upload = "upload?path=a.csv";
    String before = Files.readString(folder.resolve("a.csv"));
    assertThat(studio.send("POST", upload, before).body()).contains("a.csv");
    assertThat(studio.send("POST", upload, "id\n7\n").status()).isEqualTo(409);
    assertThat(studio.send("POST", upload + "&existing=keep", "id\n7\n").body())
        .contains("a-2.csv");
    assertThat(studio.send("POST", upload + "&existing=keep", "id\n7\n").body())
        .contains("a-2.csv");
    assertThat(folder.resolve("a.csv")).hasContent(before);
    assertThat(studio.send("POST", upload + "&existing=replace", "id\n8\n").body())
        .contains("a.csv");
    assertThat(folder.resolve("a.csv")).hasContent("id\n8\n");
    assertThat(studio.send("POST", "upload?path=run.sh", "x").status()).isEqualTo(400);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.csv", "a-2.csv", "b.csv");
  }

  @Test
  void anExampleIsCopiedRunAndDownloaded() throws Exception {
    JsonNode job =
        studio.run(studio.send("POST", "examples/businesses", "").json().get("path").asText());
    assertThat(job.get("state").asText()).isEqualTo("done");
    assertThat(studio.get("download?path=" + job.at("/outputs/0").asText()).body())
        .isEqualTo(Files.readString(Path.of("../examples/businesses/expected/businesses.csv")));
  }
}
