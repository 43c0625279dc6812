package dev.tenon.docs;

import java.util.Arrays;
import java.util.Collections;
import java.util.stream.Collectors;

/** The pieces that generated pages are made of. */
final class Markdown {
  private Markdown() {}

  static String generatedFrom(String source) {
    return "<!-- Written by ./test docs-update from " + source + ". Edit those. -->\n\n";
  }

  static String tableHead(String... titles) {
    return "\n"
        + row(titles)
        + "|"
        + String.join("", Collections.nCopies(titles.length, "---|"))
        + "\n";
  }

  static String row(String... cells) {
    return Arrays.stream(cells)
        .map(cell -> cell.replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  static String code(String text) {
    return "`" + text + "`";
  }
}
