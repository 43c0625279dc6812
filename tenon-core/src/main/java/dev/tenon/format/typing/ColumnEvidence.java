package dev.tenon.format.typing;

import dev.tenon.format.cell.CellShape;
import dev.tenon.format.typing.ColumnSurvey.Sighting;
import dev.tenon.problem.Wording;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All the evidence on one column, with the words that messages use to cite it.
 *
 * @param total the surveys added up, whose lines mean nothing
 */
record ColumnEvidence(
    String name, List<ColumnPart> parts, ColumnSurvey total, KnownSpellings habits) {

  static ColumnEvidence of(String name, List<ColumnPart> parts, KnownSpellings habits) {
    ColumnSurvey total = new ColumnSurvey();
    for (ColumnPart part : parts) {
      total.append(part.survey(), 0);
    }
    return new ColumnEvidence(name, parts, total, habits);
  }

  /** {@code a.csv:3 holds "soon"}, for the first cell with such a look. */
  String cite(Predicate<CellShape> wanted) {
    return citeFirst(survey -> first(survey, wanted));
  }

  String citeFirst(Function<ColumnSurvey, @Nullable Sighting> find) {
    for (ColumnPart part : parts) {
      Sighting sighting = find.apply(part.survey());
      if (sighting != null) {
        return cite(part, sighting);
      }
    }
    throw new IllegalStateException("no cell to cite in " + name);
  }

  /** The same within one file. */
  String cite(ColumnPart part, CellShape... looks) {
    return new ColumnEvidence(name, List.of(part), total, habits).cite(List.of(looks)::contains);
  }

  private static String cite(ColumnPart part, Sighting sighting) {
    return part.place(sighting.line()) + " holds " + Wording.quoted(sighting.text());
  }

  static @Nullable Sighting first(ColumnSurvey survey, Predicate<CellShape> wanted) {
    Sighting first = null;
    for (CellShape look : ColumnSurvey.LOOKS) {
      Sighting sighting = survey.firsts[look.index()];
      if (sighting != null
          && wanted.test(look)
          && (first == null || sighting.line() < first.line())) {
        first = sighting;
      }
    }
    return first;
  }

  /** {@code types: {zip: text}}. */
  String declaring(String type) {
    return declaring(name, type);
  }

  static String declaring(String name, String type) {
    boolean bare = name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_ ./()-]*");
    String key = bare ? name : "'" + Wording.printable(name).replace("'", "''") + "'";
    return "types: {" + key + ": " + type + "}";
  }

  /** The ways out for a column that holds a stray word. */
  String strayHint() {
    return "if that means no value, list it under blanks: on the read; if the column is text, add "
        + declaring("text");
  }
}
