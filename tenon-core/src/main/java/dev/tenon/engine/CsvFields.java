package dev.tenon.engine;

import java.util.List;
import java.util.stream.Collectors;

/** Spells CSV fields as the engine does. */
public final class CsvFields {
  private CsvFields() {}

  /** A whole line, with its end. */
  public static String header(List<String> names) {
    return names.stream().map(CsvFields::field).collect(Collectors.joining(",", "", "\n"));
  }

  public static String field(String text) {
    return text.chars().anyMatch(CsvFields::needsQuotes)
        ? '"' + text.replace("\"", "\"\"") + '"'
        : text;
  }

  public static boolean needsQuotes(int c) {
    return c == ',' || c == '"' || c == '\n' || c == '\r' || c == '#';
  }
}
