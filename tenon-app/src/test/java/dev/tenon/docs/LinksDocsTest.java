package dev.tenon.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksDocsTest {
  private static final Pattern LOCAL_LINK = Pattern.compile("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)");

  @ParameterizedTest
  @MethodSource("dev.tenon.docs.Checkout#pages")
  void linksLeadSomewhere(Path name) throws IOException {
    Path page = Checkout.ROOT.resolve(name);
    Matcher link = LOCAL_LINK.matcher(Files.readString(page).replaceAll("(?s)(`+).*?\\1", ""));
    while (link.find()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).as("a link in %s", name).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).as("a link in %s", name).contains(link.group(2));
      }
    }
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
        .map(anchor -> anchor.toLowerCase(Locale.ROOT))
        .toList();
  }
}
