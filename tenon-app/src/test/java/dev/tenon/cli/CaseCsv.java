package dev.tenon.cli;

import java.util.ArrayList;
import java.util.List;

/** Splits CSV without Tenon's own reader, so that a fault there cannot hide one in the writer. */
final class CaseCsv {
  private CaseCsv() {}

  static List<List<String>> rows(String text) {
    List<List<String>> rows = new ArrayList<>();
    List<String> row = new ArrayList<>();
    StringBuilder cell = new StringBuilder();
    boolean quoted = false;
    String lines = text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
    for (int i = 0; i < lines.length(); i++) {
      char c = lines.charAt(i);
      if (c == '"') {
        if (!quoted && i > 0 && lines.charAt(i - 1) == '"') {
          cell.append(c);
        }
        quoted = !quoted;
      } else if (quoted || (c != ',' && c != '\n')) {
        cell.append(c);
      } else {
        row.add(cell.toString());
        cell.setLength(0);
        if (c == '\n') {
          rows.add(row);
          row = new ArrayList<>();
        }
      }
    }
    return rows;
  }
}
