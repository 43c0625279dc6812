package dev.tenon.cli;

import dev.tenon.docs.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Follows each page of the manual from top to bottom, as docs/architecture.md describes. */
class PagesDocsTest {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)(?:^`(?<file>[^`\n]+)`:\n\n)?^```(?<language>\\w*)\n(?<body>.*?)^```$");
  private static final String PROMPT = "$ ";

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("dev.tenon.docs.Checkout#pages")
  void commandsPrintWhatThePageShows(Path page) throws Exception {
    copyExamples();
    PageShell shell = new PageShell(folder.toRealPath());
    String text = Files.readString(Checkout.ROOT.resolve(page));
    StringBuilder replayed = new StringBuilder();
    int done = 0;
    Matcher block = BLOCK.matcher(text);
    while (block.find()) {
      if (block.group("file") != null) {
        write(block.group("file"), block.group("body"));
      } else if (block.group("language").equals("console")) {
        replayed.append(text, done, block.start("body"));
        for (String line : block.group("body").lines().toList()) {
          if (line.startsWith(PROMPT)) {
            replayed.append(line).append('\n').append(shell.run(line.substring(PROMPT.length())));
          }
        }
        done = block.end("body");
      }
    }
    Checkout.expect(page, replayed.append(text, done, text.length()).toString());
  }

  private void write(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), content);
  }

  private void copyExamples() throws IOException {
    try (Stream<Path> files = Files.walk(Checkout.ROOT.resolve("examples"))) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(Checkout.ROOT.relativize(file)));
      }
    }
  }
}
