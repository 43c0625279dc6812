package dev.tenon.format.typing;

import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.DateRules;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.DeclaredType;
import dev.tenon.value.SerialDates;
import dev.tenon.value.spelling.CellShape;
import dev.tenon.yaml.PerColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each column of one table its own date formats, and the survey that was made with them. */
public final class ColumnDateFormats {
  private final CellRules rules;
  private final DateRules dates;
  private final KnownSpellings spellings;

  /** The columns that {@code excel} reads, although nothing but their values says so. */
  private final List<String> serials = new ArrayList<>();

  public ColumnDateFormats(CellRules rules, KnownSpellings spellings) {
    this.rules = rules;
    this.dates = rules.dates();
    this.spellings = spellings;
  }

  /** Types a column. Its own formats are null unless {@code date_format} names it. */
  public TypedColumn typed(
      String name,
      List<ColumnPart> parts,
      @Nullable DeclaredType declared,
      @Nullable List<String> own) {
    List<String> formats = own != null ? own : unnamed(name, parts, declared);
    List<ColumnPart> surveyed = under(formats, parts);
    if (own != null && declared == null) {
      refuseMisfit(ColumnEvidence.of(name, surveyed, spellings));
    }
    return new TypedColumn(name, surveyed, declared, rules.withDatePatterns(formats), spellings);
  }

  /** Stops if {@code excel} could mean several columns, as some may be amounts. */
  public void refuseSeveralSerials() {
    if (serials.size() < 2) {
      return;
    }
    List<Fix> fixes = new ArrayList<>(List.of(serialsIn(serials)));
    serials.forEach(name -> fixes.add(serialsIn(List.of(name))));
    throw Problem.of(
            Wording.list(serials.stream().map(Wording::printable).toList())
                + " could each be serial numbers of dates, or other numbers")
        .withHint("name the columns that hold dates, as in " + fixes.get(1))
        .withFixes(fixes)
        .exception();
  }

  private Fix serialsIn(List<String> names) {
    Map<String, Object> formats = new LinkedHashMap<>();
    // ISO dates are read anyway, so this format only takes the place of excel.
    formats.put(PerColumn.OTHERS, dates.common().isEmpty() ? "yyyy-MM-dd" : dates.common());
    names.forEach(name -> formats.put(name, SerialDates.FORMAT));
    return Fix.of(
        "Dates are in " + Wording.printable(String.join(", ", names)), "date_format", formats);
  }

  private List<String> unnamed(
      String name, List<ColumnPart> parts, @Nullable DeclaredType declared) {
    List<String> all = dates.formats().others();
    if (all.equals(dates.common())
        || declared == DeclaredType.DATE
        || declared == DeclaredType.TIMESTAMP) {
      return all;
    }
    ColumnSurvey with = ColumnEvidence.of(name, under(all, parts), spellings).total();
    ColumnSurvey without = ColumnEvidence.of(name, parts, spellings).total();
    boolean numbersLeft =
        Arrays.stream(ColumnSurvey.LOOKS)
            .anyMatch(look -> look.isNumber() && !look.isDate() && with.has(look));
    if (declared != null || numbersLeft || with.dates.distant || dates(with) == dates(without)) {
      return dates.common();
    }
    serials.add(name);
    return all;
  }

  private List<ColumnPart> under(List<String> formats, List<ColumnPart> parts) {
    return formats.equals(dates.common())
        ? parts
        : parts.stream()
            .map(
                part ->
                    new ColumnPart(
                        part.survey().under(formats),
                        part.conventions(),
                        part.places(),
                        part.field()))
            .toList();
  }

  private static void refuseMisfit(ColumnEvidence column) {
    ColumnSurvey total = column.total();
    if (dates(total) == 0 && total.filled() > total.count(CellShape.MISSING)) {
      throw Problem.of(
              Wording.printable(column.name())
                  + " does not fit its date_format: "
                  + column.cite(look -> look != CellShape.MISSING))
          .exception("correct the format, or take the column out of date_format:");
    }
  }

  private static long dates(ColumnSurvey survey) {
    return Arrays.stream(ColumnSurvey.LOOKS)
        .filter(CellShape::isDate)
        .mapToLong(survey::count)
        .sum();
  }
}
