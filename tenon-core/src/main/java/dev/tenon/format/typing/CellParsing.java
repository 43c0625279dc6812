package dev.tenon.format.typing;

import dev.tenon.value.Kind;
import dev.tenon.value.spelling.CellShape;
import dev.tenon.value.spelling.PlainNumber;
import java.io.Serializable;

/** How one file's cells of a column are to be read. */
record CellParsing(Kind kind, char decimalMark, boolean monthFirst) implements Serializable {

  static CellParsing of(Kind kind) {
    return new CellParsing(kind, '.', false);
  }

  /** Whether the cells are already spelled as the column's kind requires. */
  boolean leavesAlone(ColumnSurvey survey) {
    if (survey.any(ColumnSurvey.SPELLED_BLANK)) {
      return false;
    } else if (kind.isText() || kind == Kind.EMPTY) {
      return true;
    } else if (survey.any(ColumnSurvey.PADDED | ColumnSurvey.UNCLEAN)) {
      return false;
    }
    long filled = survey.filled();
    long dates = survey.count(CellShape.DATE);
    return switch (kind) {
      case NUMBER -> {
        long points =
            survey.count(CellShape.POINT_NUMBER) + survey.count(CellShape.POINT_OR_THOUSANDS);
        yield !survey.numbers.any(PlainNumber.CODE)
            && survey.count(CellShape.NUMBER) + (decimalMark == '.' ? points : 0) == filled;
      }
      case BOOLEAN -> survey.count(CellShape.BOOLEAN) == filled;
      case DATE -> dates == filled && !survey.any(ColumnSurvey.TIME);
      default -> dates == filled && !survey.any(ColumnSurvey.DATE_ALONE);
    };
  }
}
