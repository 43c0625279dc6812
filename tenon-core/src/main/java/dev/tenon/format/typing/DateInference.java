package dev.tenon.format.typing;

import dev.tenon.format.cell.DateFormats;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Wording;
import dev.tenon.value.DeclaredType;
import dev.tenon.value.Kind;
import dev.tenon.value.TypeDoubt;
import dev.tenon.value.TypeDoubt.Cause;
import dev.tenon.value.Zone;
import dev.tenon.value.spelling.CellShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides what a column of dates is, and whether each of its files puts the day first. */
record DateInference(ColumnEvidence column, @Nullable DateFormats formats, boolean hasZone) {
  private static final String ORDER = "order";
  private static final Fix DAY_FIRST =
      Fix.of("Dates have the day first", "date_format", "dd/MM/yyyy");
  private static final Fix MONTH_FIRST =
      Fix.of("Dates have the month first", "date_format", "MM/dd/yyyy");
  private static final String ORDER_HINT =
      "add %s to the read if the day comes first, or %s if the month does"
          .formatted(DAY_FIRST, MONTH_FIRST);

  /** For an undeclared column with nothing in it but dates and words such as NA. */
  InferredType byLooks() {
    for (ColumnPart part : column.parts()) {
      boolean parquet = part.conventions() == FormatConventions.PARQUET;
      if (parquet && part.survey().any(ColumnSurvey.OTHER_DATE_STRING)) {
        return column.doubted(
            Cause.MOSTLY_DATES,
            "has dates stored as text: " + column.cite(CellShape::isDate),
            "add %s or date_format: to the read, or %s",
            column.declaring(column.total().any(ColumnSurvey.TIME) ? "timestamp" : "date"),
            column.declaring("text"));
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
      return shortYears();
    }
    Kind kind =
        type == DeclaredType.DATE
            ? Kind.DATE
            : total.firstWithZone == null ? Kind.TIMESTAMP : Kind.INSTANT;
    if (kind == Kind.INSTANT && total.firstWithoutZone != null && !hasZone) {
      return column.doubted(
          Cause.MOSTLY_DATES,
          "mixes times with and without a zone: "
              + column.citeFirst(survey -> survey.firstWithZone)
              + ", and "
              + column.citeFirst(survey -> survey.firstWithoutZone),
          "name the zone of those without one on the read, such as %s",
          Fix.of("Times without a zone are in UTC", "zone", "UTC"));
    }
    column.parts().forEach(this::noteSpelling);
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

  private void noteSpelling(ColumnPart part) {
    CellShape shown = shownBy(part.survey());
    if (givenOrder() == null
        && (shown != null || part.survey().has(CellShape.DAY_OR_MONTH_FIRST))) {
      char sign = shown == null ? KnownSpellings.UNSHOWN : shown == CellShape.DAY_FIRST ? 'd' : 'm';
      Supplier<String> cell = () -> column.cite(part, CellShape.DAY_FIRST, CellShape.MONTH_FIRST);
      column.spellings().note(column.name(), ORDER, sign, cell, ORDER_HINT);
    }
  }

  private @Nullable TypeDoubt doubtOnOrder(ColumnPart part) {
    ColumnSurvey survey = part.survey();
    CellShape given = givenOrder();
    CellShape opposite = given == CellShape.DAY_FIRST ? CellShape.MONTH_FIRST : CellShape.DAY_FIRST;
    String orText = "; if the column is text, add %s";
    Fix text = column.declaring("text");
    if (given != null && survey.has(opposite)) {
      return TypeDoubt.of(
          Cause.MOSTLY_DATES,
          "does not fit date_format: " + column.cite(part, opposite),
          "correct the cell or the date_format" + orText,
          text);
    } else if (survey.has(CellShape.DAY_FIRST) && survey.has(CellShape.MONTH_FIRST)) {
      return TypeDoubt.of(
          Cause.READS_TWO_WAYS,
          "mixes day-first and month-first dates: "
              + column.cite(part, CellShape.DAY_FIRST)
              + ", and "
              + column.cite(part, CellShape.MONTH_FIRST),
          "correct the file, or list both under date_format: with the likelier first" + orText,
          text);
    } else if (survey.has(CellShape.DAY_OR_MONTH_FIRST) && order(part) == null) {
      return TypeDoubt.of(
          Cause.READS_TWO_WAYS,
          "has dates that read two ways: " + column.cite(part, CellShape.DAY_OR_MONTH_FIRST),
          ORDER_HINT,
          formats != null && formats.allowsDayFirst()
              ? new Fix[] {text}
              : formats != null
                  ? new Fix[] {formatting(List.of("dd/MM/yyyy")), formatting(List.of("MM/dd/yyyy"))}
                  : new Fix[] {DAY_FIRST, MONTH_FIRST});
    }
    return null;
  }

  /** What the read says, else what the file shows, else what all the other files show. */
  private @Nullable CellShape order(ColumnPart part) {
    CellShape order = givenOrder();
    order = order != null ? order : shownBy(part.survey());
    String earlier = column.spellings().shown(column.name(), ORDER);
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

  /** Each order of day, month and year in which all the cells are dates; then text. */
  private InferredType shortYears() {
    ColumnSurvey total = column.total();
    List<Fix> fixes = new ArrayList<>();
    for (ShortYearFormats.Order order : total.dates.shortYears.orders()) {
      boolean contradicted =
          switch (order) {
            case DAY_FIRST -> total.has(CellShape.MONTH_FIRST);
            case MONTH_FIRST -> total.has(CellShape.DAY_FIRST);
            case YEAR_FIRST -> false;
          };
      if (!contradicted) {
        fixes.add(formatting(total.dates.shortYears.of(order)));
      }
    }
    String hint =
        fixes.isEmpty()
            ? "no one date_format: fits them all; correct the file, or add "
                + column.declaring("text")
            : "add its pattern to the read: "
                + String.join(" or ", fixes.stream().map(Fix::toString).toList());
    fixes.add(column.declaring("text"));
    String reason =
        "has two-digit years, which read two ways: " + column.cite(CellShape.SHORT_YEAR::equals);
    return InferredType.doubted(new TypeDoubt(Cause.READS_TWO_WAYS, reason, hint, fixes), column);
  }

  /** Gives this column alone these formats, after any that have read some of its cells. */
  private Fix formatting(List<String> more) {
    List<String> all =
        new ArrayList<>(
            formats != null && column.total().dates.formatted ? formats.written() : List.of());
    all.addAll(more);
    return Fix.of(
        Wording.printable(column.name()) + " is " + String.join(" or ", more),
        "date_format",
        Map.of(column.name(), all.size() == 1 ? all.get(0) : all));
  }

  /** About the first time that the zone's clocks skipped or repeated; null if there is none. */
  static @Nullable TypeDoubt doubtOnClocks(ColumnEvidence column, InferredType type, Zone zone) {
    for (int index = 0; index < column.parts().size(); index++) {
      ColumnPart part = column.parts().get(index);
      ColumnSurvey.Sighting time =
          part.survey().dates.firstUnclear(type.readings().get(index).monthFirst());
      if (time != null) {
        return TypeDoubt.of(
            Cause.READS_TWO_WAYS,
            "has a time that the clocks of %s skipped or repeated: %s"
                .formatted(zone.id(), ColumnEvidence.cite(part, time)),
            "say which of its two instants is meant: add %s or %s to the read",
            Zone.EARLIER,
            Zone.LATER);
      }
    }
    return null;
  }
}
