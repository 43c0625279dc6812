package dev.tenon.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.run.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
  @TempDir Path folder;

  private String page(String yaml) throws IOException {
    Pipeline.of(yaml, folder).run(folder.resolve("report.html"));
    return Files.readString(folder.resolve("report.html"));
  }

  private static List<String> all(String pattern, String page) {
    return Pattern.compile(pattern).matcher(page).results().map(found -> found.group(1)).toList();
  }

  @Test
  void showsBarsFindingsAndDroppedRows() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "name,town\nCobalt Ltd,Bath\nEmber,York\n,Cork\n");
    Files.writeString(folder.resolve("b.csv"), "name,town\nCobalt Ltd.,Bath\nEmber,Hull\nEmber,\n");
    String page =
        page(
            """
            steps:
              a: {read: a.csv}
              b: {read: b.csv}
              j: {join: [a, b], on: name, prefer: a, how: inner}
            """);
    assertThat(all("class=\"(\\w+\" style=\"flex-grow:\\d+)", page))
        .extracting(bar -> bar.replaceFirst("\".*:", " "))
        .containsExactly("matched 1", "unmatched 1", "blank 1", "matched 2", "unmatched 1");
    assertThat(page)
        .contains("Cobalt Ltd<mark>.</mark>", "<td>a won</td>", "<td>Hull</td>", "<td>Cork</td>")
        .contains("Keys that multiplied rows", "3 left out", "<code>j.unmatched.b</code>");
  }

  @Test
  void namesAndDataStayText() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "<img src=x>\n<script>%s&amp;</script>\n");
    String page =
        page(
            """
            name: </title><script>
            steps:
              a: {read: a.csv}
              '"><iframe>': {filter: 1 = 2}
            """);
    assertThat(page)
        .doesNotContain("<script", "<img", "<iframe", "url(", "@import")
        .contains("&lt;script&gt;%s&amp;amp;&lt;/script&gt;", "&quot;&gt;&lt;iframe&gt;");
    assertThat(all("href=\"#([^\"]*)", page)).isEqualTo(all(" id=\"([^\"]*)", page)).hasSize(1);
  }

  @Test
  void aLoneEmptyTableIsDrawn() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "n\n");
    assertThat(page("steps: {a: {read: a.csv}}"))
        .containsOnlyOnce("<svg")
        .contains("0 rows")
        .doesNotContain("NaN", "Infinity");
  }

  @Test
  void manyStepsKeepWithinTheDrawingAndOutOfEachOthersLanes() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "n\n1\n2\n3\n");
    StringBuilder yaml = new StringBuilder("steps:\n  u0: {read: a.csv}\n");
    for (int step = 1; step <= 30; step++) {
      yaml.append("  f%d: {filter: n > 1, from: u%d}\n".formatted(step, step - 1));
      yaml.append(
          "  u%d: {union: [f%<d, f%d.rejected], missing: blank}\n".formatted(step, 1 + step / 3));
    }
    FlowLayout layout = new FlowLayout(Pipeline.of(yaml.toString(), folder).run());
    List<FlowLayout.Node> nodes = layout.nodes();
    assertThat(nodes).hasSize(61);
    for (FlowLayout.Node node : nodes) {
      assertThat(node.edges).hasSameSizeAs(node.step.inputs());
      assertThat(layout.left(node) + layout.width(node.step.rows())).isLessThan(FlowLayout.WIDTH);
      assertThat(nodes.subList(0, node.row))
          .noneMatch(above -> above.lastRow > node.row && layout.left(above) == layout.left(node));
    }
  }
}
