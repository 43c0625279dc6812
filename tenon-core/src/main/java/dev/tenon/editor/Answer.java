package dev.tenon.editor;

import dev.tenon.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One change that settles a problem.
 *
 * @param option its path from the step
 */
public record Answer(String label, String step, List<String> option, String value) {
  private static final Pattern ON_THE_READ =
      Pattern.compile(
          "\\b(date_format|decimal|totals|encoding|separator|header_row): (\"[^\"]*\"|\\d+\\b|[\\w/]*[dMy]/[\\w/]+|keep|drop|(?:windows|utf)-\\d+)");
  private static final Pattern ON_THE_STEP =
      Pattern.compile("\\b(match|expect|missing): (loose|exact|many-to-many|blank)\\b");
  private static final Pattern TYPE = Pattern.compile("types: \\{('(?:[^']|'')*'|[^:]+): (\\w+)}");
  private static final Pattern SHEETS =
      Pattern.compile(" has several filled sheets: (.*?)( and \\d+ more)?$");

  /**
   * Reads them off the hint, so that the editor offers just what the command line says.
   *
   * @param read the step that read the cells in question, if known
   */
  static List<Answer> to(Problem problem, @Nullable String step, @Nullable String read) {
    String hint = Objects.requireNonNullElse(problem.hint(), "");
    List<Answer> answers = new ArrayList<>();
    if (step != null) {
      ON_THE_STEP
          .matcher(hint)
          .results()
          .forEach(
              found ->
                  answers.add(
                      new Answer(found.group(), step, List.of(found.group(1)), found.group(2))));
    }
    if (read == null) {
      return answers;
    }
    ON_THE_READ
        .matcher(hint)
        .results()
        .forEach(
            found ->
                answers.add(
                    new Answer(
                        found.group(),
                        read,
                        List.of(found.group(1)),
                        found.group(2).replace("\"", ""))));
    TYPE.matcher(hint)
        .results()
        .forEach(
            found -> {
              String column = found.group(1).replaceAll("^'(.*)'$", "$1").replace("''", "'");
              answers.add(
                  new Answer(
                      "read " + column + " as " + found.group(2),
                      read,
                      List.of("types", column),
                      found.group(2)));
            });
    Matcher sheets = SHEETS.matcher(problem.message());
    if (sheets.find()) {
      Stream.of(sheets.group(1).split(", ", -1))
          .forEach(
              sheet -> answers.add(new Answer("sheet: " + sheet, read, List.of("sheet"), sheet)));
      answers.add(new Answer("all sheets", read, List.of("sheet"), "*"));
    }
    return answers;
  }
}
