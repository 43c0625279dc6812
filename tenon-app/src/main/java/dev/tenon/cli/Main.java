package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;

/** The {@code tenon} command. */
@Command(
    name = "tenon",
    description = "Merges tables, and can say what happened to every row.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class)
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    String[] orHelp = arguments.length == 0 ? new String[] {"--help"} : arguments;
    System.exit(new CommandLine(new Main()).execute(orHelp));
  }

  /** The version that the build wrote into the jar. */
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
      try (InputStream file = requireNonNull(Main.class.getResourceAsStream("version.txt"))) {
        return new String[] {"tenon " + new String(file.readAllBytes(), UTF_8).strip()};
      }
    }
  }
}
