package dev.tenon.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The manual's files in this checkout. */
public final class Checkout {
  /** Maven runs a module's tests in its folder. */
  public static final Path ROOT = Path.of("").toAbsolutePath().getParent();

  private Checkout() {}

  /** The README and every page under docs, relative to the root. */
  public static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(Path.of("README.md")),
              docs.filter(file -> file.toString().endsWith(".md")).map(ROOT::relativize).sorted())
          .toList();
    }
  }

  /** Fails unless the file holds this text; under {@code ./test docs-update}, makes it so. */
  public static void expect(Path file, String text) throws IOException {
    if (Boolean.getBoolean("docs.update")) {
      Files.writeString(ROOT.resolve(file), text);
    }
    assertThat(ROOT.resolve(file))
        .as("%s differs from what Tenon gives; if Tenon is right, run ./test docs-update", file)
        .hasContent(text);
  }
}
