package dev.tenon.format.typing;

import dev.tenon.format.cell.CellShape;
import dev.tenon.format.cell.DateFormats;
import dev.tenon.value.DeclaredType;
import dev.tenon.value.Kind;
import dev.tenon.value.TypeDoubt;
import dev.tenon.value.TypeDoubt.Cause;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides what a column of dates is, and whether each of its files puts the day first. */
final class DateInference {
  private static final String ORDER = "order";
  private static final String ORDER_HINT =
      "add date_format: dd/MM/yyyy to the read if the day comes first, or date_format:"
          + " MM/dd/yyyy if the month does";

  private final ColumnEvidence column;
  private final @Nullable DateFormats formats;
  private final boolean hasZone;

  DateInference(ColumnEvidence column, @Nullable DateFormats formats, boolean hasZone) {
    this.column = column;
    this.formats = formats;
    this.hasZone = hasZone;
  }

  /** For an undeclared column with nothing in it but dates and words such as NA. */
  InferredType byLooks() {
    for (ColumnPart part : column.parts()) {
      boolean parquet = part.conventions() == FormatConventions.PARQUET;
      if (parquet && part.survey().any(ColumnSurvey.OTHER_DATE_STRING)) {
        String hint =
            "add "
                + column.declaring("date")
                + " or date_format: to the read, or "
                + column.declaring("text");
        return doubted(
            Cause.MOSTLY_DATES,
            "has dates stored as text: " + column.cite(CellShape::isDate),
            hint);
      } else if (parquet && part.survey().any(ColumnSurvey.ISO_STRING)) {
        return InferredType.of(Kind.TEXT, column);
      }
    }
    return settle(
        column.total().any(ColumnSurvey.TIME) ? DeclaredType.TIMESTAMP : DeclaredType.DATE);
  }

  InferredType settle(DeclaredType type) {
    ColumnSurvey total = column.total();
    if (total.has(CellShape.SHORT_YEAR)) {
      return doubted(
          Cause.READS_TWO_WAYS,
          "has two-digit years, which read two ways: " + column.cite(CellShape.SHORT_YEAR::equals),
          "add its pattern to the read, such as date_format: dd/MM/yy or date_format: MM/dd/yy");
    }
    Kind kind =
        type == DeclaredType.DATE
            ? Kind.DATE
            : total.firstWithZone == null ? Kind.TIMESTAMP : Kind.INSTANT;
    if (kind == Kind.INSTANT && total.firstWithoutZone != null && !hasZone) {
      return doubted(
          Cause.MOSTLY_DATES,
          "mixes times with and without a zone: "
              + column.citeFirst(survey -> survey.firstWithZone)
              + ", and "
              + column.citeFirst(survey -> survey.firstWithoutZone),
          "name the zone of those without one on the read, such as zone: UTC");
    }
    column.parts().forEach(this::noteHabit);
    List<CellParsing> readings = new ArrayList<>();
    for (ColumnPart part : column.parts()) {
      TypeDoubt doubt = doubtOnOrder(part);
      if (doubt != null) {
        return InferredType.doubted(doubt, column);
      }
      readings.add(new CellParsing(kind, '.', order(part) == CellShape.MONTH_FIRST));
    }
    return new InferredType(kind, null, readings);
  }

  private void noteHabit(ColumnPart part) {
    CellShape shown = shownBy(part.survey());
    if (givenOrder() == null
        && (shown != null || part.survey().has(CellShape.DAY_OR_MONTH_FIRST))) {
      char sign = shown == null ? KnownSpellings.UNSHOWN : shown == CellShape.DAY_FIRST ? 'd' : 'm';
      column
          .habits()
          .note(
              column.name(),
              ORDER,
              sign,
              () -> column.cite(part, CellShape.DAY_FIRST, CellShape.MONTH_FIRST),
              ORDER_HINT);
    }
  }

  private @Nullable TypeDoubt doubtOnOrder(ColumnPart part) {
    ColumnSurvey survey = part.survey();
    CellShape given = givenOrder();
    CellShape opposite = given == CellShape.DAY_FIRST ? CellShape.MONTH_FIRST : CellShape.DAY_FIRST;
    String orText = "; if the column is text, add " + column.declaring("text");
    if (given != null && survey.has(opposite)) {
      return TypeDoubt.of(
          Cause.MOSTLY_DATES,
          "does not fit date_format: " + column.cite(part, opposite),
          "correct the cell or the date_format" + orText);
    } else if (survey.has(CellShape.DAY_FIRST) && survey.has(CellShape.MONTH_FIRST)) {
      return TypeDoubt.of(
          Cause.READS_TWO_WAYS,
          "mixes day-first and month-first dates: "
              + column.cite(part, CellShape.DAY_FIRST)
              + ", and "
              + column.cite(part, CellShape.MONTH_FIRST),
          "correct the file, or list both under date_format: with the likelier first" + orText);
    } else if (survey.has(CellShape.DAY_OR_MONTH_FIRST) && order(part) == null) {
      return TypeDoubt.of(
          Cause.READS_TWO_WAYS,
          "has dates that read two ways: " + column.cite(part, CellShape.DAY_OR_MONTH_FIRST),
          ORDER_HINT);
    }
    return null;
  }

  /** What the read says, else what the file shows, else what all the other files show. */
  private @Nullable CellShape order(ColumnPart part) {
    CellShape order = givenOrder();
    order = order != null ? order : shownBy(part.survey());
    String earlier = column.habits().shown(column.name(), ORDER);
    return order != null
        ? order
        : only(
            column.total().has(CellShape.DAY_FIRST) || earlier.contains("d"),
            column.total().has(CellShape.MONTH_FIRST) || earlier.contains("m"));
  }

  private @Nullable CellShape givenOrder() {
    return formats == null ? null : only(formats.allowsDayFirst(), formats.allowsMonthFirst());
  }

  private static @Nullable CellShape shownBy(ColumnSurvey survey) {
    return only(survey.has(CellShape.DAY_FIRST), survey.has(CellShape.MONTH_FIRST));
  }

  private static @Nullable CellShape only(boolean dayFirst, boolean monthFirst) {
    return dayFirst == monthFirst ? null : dayFirst ? CellShape.DAY_FIRST : CellShape.MONTH_FIRST;
  }

  private InferredType doubted(Cause cause, String reason, String hint) {
    return InferredType.doubted(TypeDoubt.of(cause, reason, hint), column);
  }
}
