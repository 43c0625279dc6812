package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs the few commands that a page of the manual may show. */
record PageShell(Path folder) {
  private static final Pattern WORD = Pattern.compile("(?:[^\\s'\"]|'[^']*'|\"[^\"]*\")+");
  private static final String PIPE = " | cat";

  /** What a terminal would show, with paths as if the folder were the working directory. */
  String run(String line) throws IOException, InterruptedException {
    boolean piped = line.endsWith(PIPE);
    List<String> words = words(piped ? line.substring(0, line.length() - PIPE.length()) : line);
    List<String> arguments = words.subList(1, words.size());
    String shown =
        switch (words.get(0)) {
          case "tenon", "./tenon" -> tenon(arguments, piped);
          case "cat" -> Files.readString(folder.resolve(arguments.get(0)));
          case "java" -> java(arguments.get(arguments.size() - 1));
          default -> throw new AssertionError("a console block cannot run this: " + line);
        };
    return shown.replace(folder + File.separator, "").replace("\r\n", "\n");
  }

  private String tenon(List<String> arguments, boolean piped) {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    Map<String, String> environment =
        Map.of("NO_COLOR", "1", "COLUMNS", "100", "TENON_SETTLE_SECONDS", "0");
    Console console = new Console(screen, screen, folder, environment, !piped, false);
    int status = Main.execute(console, arguments.toArray(String[]::new));
    assertThat(status).as(screen.toString(UTF_8)).isIn(0, 1, 2, 4);
    return screen.toString(UTF_8);
  }

  /** In a process of its own, for the sake of its working directory. */
  private String java(String source) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                source)
            .directory(folder.toFile())
            .redirectError(folder.resolve("java.log").toFile())
            .start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    int status = process.waitFor();
    assertThat(status).as(Files.readString(folder.resolve("java.log"))).isZero();
    return printed;
  }

  private static List<String> words(String line) {
    return WORD.matcher(line)
        .results()
        .map(word -> word.group().replaceAll("'([^']*)'|\"([^\"]*)\"", "$1$2"))
        .toList();
  }
}
