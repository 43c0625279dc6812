package dev.tenon.table.typing;

import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.table.cell.CellRules;
import dev.tenon.table.cell.Look;
import dev.tenon.value.Declared;
import dev.tenon.value.Doubt;
import dev.tenon.value.Doubt.Cause;
import dev.tenon.value.Kind;

/** Decides a column's kind, from its declared type or from the looks of all its cells. */
final class Verdicts {
  private Verdicts() {}

  static Verdict byLooks(Witnesses column, CellRules rules, boolean hasZone) {
    ColumnSurvey total = column.total();
    long filled = total.filled();
    long numbers = 0;
    long dates = 0;
    for (Look look : ColumnSurvey.LOOKS) {
      numbers += look.isNumber() ? total.count(look) : 0;
      dates += look.isDate() ? total.count(look) : 0;
    }
    long values = filled - total.count(Look.MISSING);
    long telling = values - total.count(Look.PLACEHOLDER);
    if (filled == 0) {
      return Verdict.of(Kind.EMPTY, column);
    } else if (total.count(Look.BOOLEAN) == filled) {
      return Verdict.of(total.strings == filled ? Kind.TEXT : Kind.BOOLEAN, column);
    } else if (dates * 2 > telling) {
      return dates == values
          ? new DateVerdicts(column, rules.dateFormats(), hasZone).byLooks()
          : mostly(column, Cause.MOSTLY_DATES);
    } else if (numbers * 2 > telling) {
      return numbers == values
          ? new NumberVerdicts(column, rules.decimalMark()).byLooks(numbers)
          : mostly(column, Cause.MOSTLY_NUMBERS);
    }
    return Verdict.of(Kind.TEXT, column);
  }

  private static Verdict mostly(Witnesses column, Cause cause) {
    boolean dates = cause == Cause.MOSTLY_DATES;
    String stray =
        column.cite(look -> look != Look.MISSING && !(dates ? look.isDate() : look.isNumber()));
    String reason = "is mostly " + (dates ? "dates" : "numbers") + ", but " + stray;
    return Verdict.doubted(new Doubt(cause, reason, column.strayHint()), column);
  }

  static Verdict declared(Witnesses column, Declared type, CellRules rules, boolean hasZone) {
    Verdict verdict =
        switch (type) {
          case TEXT -> Verdict.of(Kind.TEXT, column);
          case BOOLEAN -> Verdict.of(Kind.BOOLEAN, column);
          case NUMBER -> new NumberVerdicts(column, rules.decimalMark()).declared();
          case DATE, TIMESTAMP ->
              new DateVerdicts(column, rules.dateFormats(), hasZone).settle(type);
        };
    Doubt doubt = verdict.doubt();
    if (doubt != null) {
      throw Problem.of(Wording.printable(column.name()) + " " + doubt.reason())
          .withHint(doubt.hint())
          .exception();
    }
    return verdict;
  }
}
