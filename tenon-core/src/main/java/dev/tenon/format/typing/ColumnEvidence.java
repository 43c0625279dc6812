package dev.tenon.format.typing;

import dev.tenon.format.typing.ColumnSurvey.Sighting;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Fixes;
import dev.tenon.problem.Wording;
import dev.tenon.value.TypeDoubt;
import dev.tenon.value.TypeDoubt.Cause;
import dev.tenon.value.spelling.CellShape;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the evidence on one column, with the words that messages use to cite it.
 *
 * @param total the surveys added up, whose lines mean nothing
 */
record ColumnEvidence(
    String name, List<ColumnPart> parts, ColumnSurvey total, KnownSpellings spellings) {

  static ColumnEvidence of(String name, List<ColumnPart> parts, KnownSpellings spellings) {
    ColumnSurvey total = new ColumnSurvey();
    for (ColumnPart part : parts) {
      total.append(part.survey(), 0);
    }
    return new ColumnEvidence(name, parts, total, spellings);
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
    return new ColumnEvidence(name, List.of(part), total, spellings).cite(List.of(looks)::contains);
  }

  static String cite(ColumnPart part, Sighting sighting) {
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

  /** The text of the first cell with such a shape. */
  String example(Predicate<CellShape> wanted) {
    return parts.stream()
        .map(part -> first(part.survey(), wanted))
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow()
        .text();
  }

  /** {@code types: {zip: text}}. */
  Fix declaring(String type) {
    return declaring(name, type);
  }

  static Fix declaring(String name, String type) {
    return Fix.of("Read " + Wording.printable(name) + " as " + type, "types", Map.of(name, type));
  }

  /** The doubt about a column of numbers or dates in which some cells have these other shapes. */
  InferredType withStray(Cause cause, Predicate<CellShape> stray) {
    String word = example(stray).strip();
    String kind = cause == Cause.MOSTLY_DATES ? "dates" : "numbers";
    Fix text = declaring("text");

    // A cell with a digit in it is more likely a mistyped value, which a blank would lose.
    boolean mayBeBlank =
        word.length() <= StrayWords.LONGEST && word.chars().noneMatch(Character::isDigit);
    return InferredType.doubted(
        new TypeDoubt(
            cause,
            "is mostly " + kind + ", but " + cite(stray),
            "if that means no value, list it under blanks: on the read; if the column is text, add "
                + text,
            mayBeBlank
                ? List.of(
                    Fixes.blank(
                        Stream.concat(Stream.of(word), total.words.all().stream())
                            .distinct()
                            .toList()),
                    text)
                : List.of(text)),
        this);
  }

  /** The column stays text. Each {@code %s} in the hint spells the options of the next fix. */
  InferredType doubted(Cause cause, String reason, String hint, Fix... fixes) {
    return InferredType.doubted(TypeDoubt.of(cause, reason, hint, fixes), this);
  }
}
