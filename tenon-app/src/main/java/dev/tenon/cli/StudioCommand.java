package dev.tenon.cli;

import dev.tenon.run.RunSettings;
import dev.tenon.studio.Studio;
import java.awt.AWTError;
import java.awt.Desktop;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Open the visual editor on a folder of pipelines. It listens on this machine only.")
final class StudioCommand extends TenonCommand {
  private static final int POLL_MILLISECONDS = 100;

  @Parameters(
      arity = "0..1",
      paramLabel = "FOLDER",
      description = "By default, the working directory.")
  private Path folder = Path.of("");

  @Option(names = "--port", paramLabel = "N", description = "By default, any that is free.")
  private int port;

  @Option(names = "--no-open", description = "Only print the address.")
  private boolean noOpen;

  @Option(
      names = "--allow",
      paramLabel = "FOLDER",
      description = "Another folder that pipelines may read and write. Repeatable.")
  private List<Path> allowed = new ArrayList<>();

  @Override
  public void run() {
    if (port < 0 || port > 65_535) {
      throw wrong("--port must be from 0 to 65535");
    }
    Path home = home();
    Path page = Path.of(System.getProperty("tenon.studio", home.resolve("studio").toString()));
    RunSettings settings = settings(true).withFindings(true);
    List<Path> more = allowed.stream().map(console()::resolve).toList();
    try (Studio studio =
        new Studio(
            new Studio.Setup(
                console().resolve(folder), more, page, home.resolve("examples"), port, settings))) {
      console().print(studio.address() + "\n");
      console().say("The studio is at that address. Ctrl-C stops it.");
      if (!noOpen) {
        open(studio.address());
      }
      while (!settings.cancelled().getAsBoolean()) {
        Thread.sleep(POLL_MILLISECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Where Tenon is installed: the parent of the folder that holds its jars. */
  private static Path home() {
    try {
      return Path.of(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI())
          .resolve("../..")
          .normalize();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private void open(String address) {
    try {
      Desktop.getDesktop().browse(URI.create(address));
    } catch (IOException | RuntimeException | LinkageError | AWTError e) {
      console().say("No browser could be opened from here, so open the address in one.");
    }
  }
}
