package dev.tenon.format.typing;

import dev.tenon.format.cell.CellFlags;
import dev.tenon.problem.Fix;
import dev.tenon.value.Kind;
import dev.tenon.value.TypeDoubt.Cause;
import dev.tenon.value.spelling.CellShape;
import dev.tenon.value.spelling.PlainNumber;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides what a column of numbers is, and which decimal mark each of its files uses. */
final class NumberInference {
  private static final char UNKNOWN = KnownSpellings.UNSHOWN;
  private static final char BOTH = '!';
  private static final Fix POINT = Fix.of("The point is the decimal mark", "decimal", ".");
  private static final Fix COMMA = Fix.of("The comma is the decimal mark", "decimal", ",");
  private static final String MARK_HINT =
      "add "
          + POINT
          + " to the read if the point is the decimal mark, or "
          + COMMA
          + " if the comma is";

  private final ColumnEvidence column;
  private final @Nullable Character given;

  NumberInference(ColumnEvidence column, @Nullable Character given) {
    this.column = column;
    this.given = given;
  }

  /** For an undeclared column with nothing in it but numbers and words such as NA. */
  InferredType byLooks(long numbers) {
    ColumnSurvey total = column.total();
    if (total.firstDressed != null) {
      return dressed(column.citeFirst(survey -> survey.firstDressed));
    }
    boolean allStrings = total.strings == numbers;
    if (allStrings || total.any(ColumnSurvey.ID) || total.numbers.any(PlainNumber.CODE)) {
      return codes(allStrings);
    }
    for (ColumnPart part : column.parts()) {
      if (part.survey().has(CellShape.SPACED_DIGITS)
          && given == null
          && (!part.conventions().allowsDecimalComma()
              || total.count(CellShape.SPACED_DIGITS) == numbers)) {
        return dressed(column.cite(part, CellShape.SPACED_DIGITS));
      }
    }
    return withMarks(false);
  }

  /** A cell that does not fit is found later, as the column is respelled. */
  InferredType declared() {
    return withMarks(true);
  }

  private InferredType codes(boolean allStrings) {
    ColumnSurvey total = column.total();
    if (total.has(CellShape.MISSING)) {
      return column.withStray(Cause.MOSTLY_NUMBERS, CellShape.MISSING::equals);
    }
    if (total.any(ColumnSurvey.ID)) {
      // Not a CODE, which would match and sort by value. Amounts beside it leave the matter open.
      if ((total.marks & (CellFlags.POINT | CellFlags.COMMA | CellFlags.MINUS)) == 0
          && !total.numbers.any(PlainNumber.NEVER_CODE)) {
        return InferredType.of(Kind.TEXT, column);
      }
    } else if (!total.any(ColumnSurvey.PADDED | ColumnSurvey.WRITTEN_NUMBER)
        && !total.numbers.any(PlainNumber.NEVER_CODE)) {
      return InferredType.of(Kind.CODE, column);
    }
    String reason = allStrings ? "has numbers stored as text: " : "mixes codes and numbers: ";
    return numberOrText(Cause.MOSTLY_NUMBERS, reason + column.cite(CellShape::isNumber));
  }

  private InferredType withMarks(boolean declared) {
    column.parts().forEach(this::noteSpelling);
    Fix text = column.declaring("text");
    List<CellParsing> readings = new ArrayList<>();
    Map<FormatConventions, Character> borrowed = new EnumMap<>(FormatConventions.class);
    for (ColumnPart part : column.parts()) {
      ColumnSurvey survey = part.survey();
      char mark = given != null ? given : shownBy(part);
      if (mark == UNKNOWN && needsMark(survey)) {
        mark = borrowed.computeIfAbsent(part.conventions(), this::shownByAll);
        if (mark == UNKNOWN || mark == BOTH) {
          String cell =
              column.cite(part, CellShape.POINT_OR_THOUSANDS, CellShape.COMMA_OR_THOUSANDS);
          return column.doubted(
              Cause.READS_TWO_WAYS,
              "has numbers that read two ways: " + cell,
              MARK_HINT,
              POINT,
              COMMA);
        }
      }
      if (mark == BOTH) {
        String cells =
            column.cite(part, CellShape.POINT_NUMBER)
                + ", and "
                + column.cite(part, CellShape.COMMA_NUMBER);
        return column.doubted(
            Cause.MOSTLY_NUMBERS,
            "mixes decimal marks: " + cells,
            "correct the file, or add %s to the read",
            text);
      }
      if (mark == ',' && given == null && !part.conventions().allowsDecimalComma()) {
        String reason = "may have decimal commas: " + column.cite(part, CellShape.COMMA_NUMBER);
        return column.doubted(
            Cause.MOSTLY_NUMBERS, reason, "if so, add %s to the read; if not, %s", COMMA, text);
      }
      CellShape misfit = mark == ',' ? CellShape.POINT_NUMBER : CellShape.COMMA_NUMBER;
      if (survey.has(misfit) && !declared) {
        String reason = "does not fit decimal: \"" + mark + "\": " + column.cite(part, misfit);
        return column.doubted(
            Cause.MOSTLY_NUMBERS, reason, "change decimal: on the read, or add %s", text);
      }
      readings.add(new CellParsing(Kind.NUMBER, mark == ',' ? ',' : '.', false));
    }
    return new InferredType(Kind.NUMBER, null, readings);
  }

  private static boolean needsMark(ColumnSurvey survey) {
    return survey.has(CellShape.POINT_OR_THOUSANDS) || survey.has(CellShape.COMMA_OR_THOUSANDS);
  }

  private void noteSpelling(ColumnPart part) {
    char mark = shownBy(part);
    if (given == null && mark != BOTH && (mark != UNKNOWN || needsMark(part.survey()))) {
      column
          .spellings()
          .note(
              column.name(),
              part.conventions().name(),
              mark,
              () ->
                  column.cite(
                      part,
                      CellShape.POINT_NUMBER,
                      CellShape.COMMA_NUMBER,
                      CellShape.POINT_OR_THOUSANDS),
              MARK_HINT);
    }
  }

  private static char shownBy(ColumnPart part) {
    ColumnSurvey survey = part.survey();
    if (survey.has(CellShape.COMMA_NUMBER)) {
      return survey.has(CellShape.POINT_NUMBER) ? BOTH : ',';
    }
    boolean assumed = survey.has(CellShape.POINT_OR_THOUSANDS) && part.conventions().assumesPoint();
    return survey.has(CellShape.POINT_NUMBER) || assumed ? '.' : UNKNOWN;
  }

  /** A file that does not show its mark has that of the others of its kind, if they agree. */
  private char shownByAll(FormatConventions conventions) {
    String earlier = column.spellings().shown(column.name(), conventions.name());
    char agreed = earlier.isEmpty() ? UNKNOWN : earlier.length() == 1 ? earlier.charAt(0) : BOTH;
    for (ColumnPart other : column.parts()) {
      char mark = other.conventions() == conventions ? shownBy(other) : UNKNOWN;
      if (mark != UNKNOWN) {
        agreed = agreed == UNKNOWN || agreed == mark ? mark : BOTH;
      }
    }
    return agreed == ',' && !conventions.allowsDecimalComma() ? UNKNOWN : agreed;
  }

  private InferredType dressed(String cell) {
    return numberOrText(Cause.DRESSED_NUMBERS, "has numbers with signs, units or gaps: " + cell);
  }

  private InferredType numberOrText(Cause cause, String reason) {
    return column.doubted(
        cause,
        reason,
        "add %s to the read to take them as numbers, or %s to take them as text",
        column.declaring("number"),
        column.declaring("text"));
  }
}
