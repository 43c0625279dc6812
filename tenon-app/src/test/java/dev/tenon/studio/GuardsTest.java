package dev.tenon.studio;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuardsTest {
  private static final String SECRET = "classified";

  @TempDir Path machine;
  private Path folder;
  private StudioClient studio;
  private String host;

  @BeforeEach
  void start() throws IOException {
    folder = Files.createDirectory(machine.resolve("folder"));
    Path page = Files.createDirectory(machine.resolve("page"));
    Path outside = Files.createDirectories(machine.resolve("outside/deep")).getParent();
    Path allowed = Files.createDirectory(machine.resolve("allowed"));
    Files.writeString(page.resolve("index.html"), "the page");
    Files.writeString(outside.resolve("s.csv"), "word\n" + SECRET + "\n");
    Files.writeString(outside.resolve("s.yaml"), "name: " + SECRET + "\nsteps: {}\n");
    Files.writeString(allowed.resolve("a.csv"), "word\nshared\n");
    Files.writeString(folder.resolve("a.csv"), "id\n1\n");
    Files.createSymbolicLink(folder.resolve("link.csv"), outside.resolve("s.csv"));
    Files.createSymbolicLink(folder.resolve("link.yaml"), outside.resolve("s.yaml"));
    Files.createSymbolicLink(folder.resolve("dangling.csv"), outside.resolve("new.csv"));
    Files.createSymbolicLink(folder.resolve("door"), outside.resolve("deep"));
    studio = new StudioClient(folder, page, allowed);
    host = "Host: " + studio.address.getAuthority();
  }

  @AfterEach
  void stop() {
    studio.close();
  }

  @Test
  void listensOnLoopback() {
    assertThat(studio.address.getHost()).isEqualTo("127.0.0.1");
  }

  @Test
  void needsTheToken() throws IOException {
    assertThat(studio.raw("/api/home", host)).startsWith("HTTP/1.1 403");
    assertThat(studio.raw("/api/home?token=wrong", host)).startsWith("HTTP/1.1 403");
    assertThat(studio.raw("/api/download?path=a.csv", host)).startsWith("HTTP/1.1 403");
    assertThat(studio.raw("/api/download?path=a.csv&token=" + studio.token, host))
        .startsWith("HTTP/1.1 200")
        .contains("attachment");
  }

  @Test
  void refusesForeignHostsAndOrigins() throws IOException {
    String home = "/api/home?token=" + studio.token;
    assertThat(studio.raw(home, "Host: other.example:" + studio.address.getPort()))
        .startsWith("HTTP/1.1 403");
    assertThat(studio.raw("/", "Host: other.example")).startsWith("HTTP/1.1 403");
    assertThat(studio.raw(home, host, "Origin: http://other.example")).startsWith("HTTP/1.1 403");
    assertThat(studio.raw(home, host, "Origin: null")).startsWith("HTTP/1.1 403");
    assertThat(studio.raw(home, host, "Origin: http://" + studio.address.getAuthority()))
        .startsWith("HTTP/1.1 200");
    assertThat(studio.raw("/", host)).contains("default-src 'self'", "the page");
  }

  @Test
  void servesNoFileFromOutside() throws Exception {
    for (String path :
        List.of(
            "/../outside/s.csv", "/..%2foutside%2fs.csv", "/" + machine.resolve("outside/s.csv"))) {
      assertThat(studio.raw(path, host)).doesNotContain(SECRET).doesNotStartWith("HTTP/1.1 200");
    }
    for (String path :
        List.of("../outside/s", "link", "door/../s", machine.resolve("outside/s").toString())) {
      assertThat(studio.get("download?path=" + path + ".csv").status()).isEqualTo(403);
      assertThat(studio.get("pipeline?path=" + path + ".yaml").status()).isEqualTo(403);
      assertThat(studio.send("POST", "upload?path=" + path + ".csv", "x").status()).isEqualTo(403);
      assertThat(
              studio.send("PUT", "pipeline", Map.of("path", path + ".yaml", "text", "")).status())
          .isEqualTo(403);
    }
    assertThat(studio.get("home").body() + studio.get("files").body())
        .doesNotContain(SECRET, "link.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../outside/s.csv",
        "../outside/t.csv",
        "link.csv",
        "l*.csv",
        "../*/s.csv",
        "door/../s.csv"
      })
  void aPipelineReadsNothingOutside(String location) throws Exception {
    String text = "steps:\n  a: {read: \"" + location + "\"}\n";
    StudioClient.Reply rows = studio.ask("rows", text, "step", "a", "limit", 5);
    assertThat(rows.status()).isEqualTo(400);
    assertThat(rows.body()).contains("is outside").doesNotContain(SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../outside/new.csv",
        "dangling.csv",
        "door/../new.csv",
        "none/../../outside/new.csv",
        "table:out/t"
      })
  void aPipelineWritesNothingOutside(String location) throws Exception {
    Files.writeString(
        folder.resolve("p.yaml"),
        "connections: {out: {url: \"jdbc:sqlite:../outside/new.csv\"}}\nsteps:\n  a: {read: a.csv}\n  b: {write: \""
            + location
            + "\"}\n");
    assertThat(studio.run("p.yaml").at("/problems/0/message").asText()).contains("is outside");
    assertThat(machine.resolve("outside/new.csv")).doesNotExist();
  }

  @Test
  void aPipelineIsRenamedOnlyWithinItsFolder() throws Exception {
    Files.writeString(folder.resolve("p.yaml"), "steps: {}\n");
    for (String to : List.of("../outside/p.yaml", "../allowed/p.yaml", ".p.yaml", "a.csv")) {
      assertThat(
              studio.send("POST", "pipeline/rename", Map.of("path", "p.yaml", "to", to)).status())
          .isIn(400, 403);
    }
    assertThat(studio.send("DELETE", "pipeline?path=../outside/s.yaml", "").status())
        .isEqualTo(403);
    assertThat(folder.resolve("p.yaml")).exists();
    assertThat(machine.resolve("outside/s.yaml")).exists();
  }

  @Test
  void unsavedTextIsNotKeptOutside() throws Exception {
    Files.createSymbolicLink(folder.resolve(".tenon-studio"), machine.resolve("outside/deep"));
    Map<String, String> unsaved = Map.of("editor", "one", "path", "p.yaml", "text", "");
    assertThat(studio.send("PUT", "unsaved", unsaved).status()).isEqualTo(403);
    assertThat(machine.resolve("outside/deep")).isEmptyDirectory();
  }

  @Test
  void anAllowedFolderMayBeRead() throws Exception {
    assertThat(
            studio
                .ask("rows", "steps:\n  a: {read: ../allowed/a.csv}\n", "step", "a", "limit", 5)
                .body())
        .contains("shared");
  }
}
