package dev.tenon.format.typing;

import dev.tenon.format.cell.CellRules;
import dev.tenon.problem.Wording;
import dev.tenon.value.DeclaredType;
import dev.tenon.value.Kind;
import dev.tenon.value.TypeDoubt;
import dev.tenon.value.TypeDoubt.Cause;
import dev.tenon.value.spelling.CellShape;

/** Decides a column's kind, from its declared type or from the looks of all its cells. */
final class TypeInference {
  private TypeInference() {}

  static InferredType byLooks(ColumnEvidence column, CellRules rules, boolean hasZone) {
    ColumnSurvey total = column.total();
    long filled = total.filled();
    long numbers = 0;
    long dates = 0;
    for (CellShape look : ColumnSurvey.LOOKS) {
      numbers += look.isNumber() ? total.count(look) : 0;
      dates += look.isDate() ? total.count(look) : 0;
    }
    long values = filled - total.count(CellShape.MISSING);
    long telling = values - total.count(CellShape.PLACEHOLDER);
    if (filled == 0) {
      return InferredType.of(Kind.EMPTY, column);
    } else if (total.count(CellShape.BOOLEAN) == filled) {
      return InferredType.of(total.strings == filled ? Kind.TEXT : Kind.BOOLEAN, column);
    } else if (dates * 2 > telling) {
      return dates == values
          ? new DateInference(column, rules.dateFormats(), hasZone).byLooks()
          : mostly(column, Cause.MOSTLY_DATES);
    } else if (numbers * 2 > telling) {
      return numbers == values
          ? new NumberInference(column, rules.decimalMark()).byLooks(numbers)
          : mostly(column, Cause.MOSTLY_NUMBERS);
    }
    return InferredType.of(Kind.TEXT, column);
  }

  private static InferredType mostly(ColumnEvidence column, Cause cause) {
    boolean dates = cause == Cause.MOSTLY_DATES;
    return column.withStray(
        cause, look -> look != CellShape.MISSING && !(dates ? look.isDate() : look.isNumber()));
  }

  static InferredType declared(
      ColumnEvidence column, DeclaredType type, CellRules rules, boolean hasZone) {
    InferredType verdict =
        switch (type) {
          case TEXT -> InferredType.of(Kind.TEXT, column);
          case BOOLEAN -> InferredType.of(Kind.BOOLEAN, column);
          case NUMBER -> new NumberInference(column, rules.decimalMark()).declared();
          case DATE, TIMESTAMP ->
              new DateInference(column, rules.dateFormats(), hasZone).settle(type);
        };
    TypeDoubt doubt = verdict.doubt();
    if (doubt != null) {
      throw doubt.problem(Wording.printable(column.name())).exception();
    }
    return verdict;
  }
}
