package dev.tenon.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file of cases. The README beside those files describes the format. */
final class CaseFile {
  private static final Pattern DIRECTIVE =
      Pattern.compile("(===|---|\\+\\+\\+|\\$|~|!|\\?|%|>>>|!!!) (.*)");

  /** A line that starts with a mark, and the lines under it. */
  record Directive(int line, String mark, String head, List<String> body) {
    String text() {
      return String.join("\n", body).replaceFirst("\n+\\z", "");
    }
  }

  /** Its directives start with those that the file gives to all of its cases. */
  record Case(String title, List<Directive> directives) {}

  private CaseFile() {}

  static List<Case> read(Path file) throws IOException {
    List<Case> cases = new ArrayList<>();
    List<Directive> shared = new ArrayList<>();
    List<Directive> directives = shared;
    List<String> body = new ArrayList<>();
    int number = 0;
    for (String line : Files.readAllLines(file)) {
      number++;
      Matcher found = DIRECTIVE.matcher(line);
      if (!found.matches()) {
        body.add(line);
        continue;
      }
      body = new ArrayList<>();
      if (found.group(1).equals("===")) {
        directives = new ArrayList<>(shared);
        cases.add(new Case(found.group(2), directives));
      } else {
        directives.add(new Directive(number, found.group(1), found.group(2), body));
      }
    }
    return cases;
  }
}
