package dev.tenon.cli;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds how many characters fit on a line of the terminal, which Java cannot ask. */
final class TerminalWidth {
  private static final Pattern LAST_NUMBER = Pattern.compile("(?:\\d+ )?([1-9]\\d{0,4})");

  private TerminalWidth() {}

  /** The width, or the largest int if it cannot be found. */
  static int find(Map<String, String> environment) {
    String given = environment.getOrDefault("COLUMNS", "");
    Matcher width = LAST_NUMBER.matcher(given.isEmpty() ? rowsAndColumns() : given);
    return width.matches() ? Integer.parseInt(width.group(1)) : Integer.MAX_VALUE;
  }

  private static String rowsAndColumns() {
    try {
      Process stty = new ProcessBuilder("stty", "size").redirectInput(new File("/dev/tty")).start();
      return new String(stty.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      return "";
    }
  }
}
