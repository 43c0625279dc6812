package dev.tenon.format.excel;

import dev.tenon.format.excel.MergedCells.Merge;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.MergeCellsRecord;
import org.apache.poi.hssf.record.Record;
import org.apache.poi.hssf.record.RecordFactoryInputStream;
import org.apache.poi.hssf.record.UncalcedRecord;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.util.CellRangeAddress;

/**
 * What only a pass over a whole binary workbook can tell.
 *
 * @param merges for each sheet, in the order of the file
 * @param neverCalculated see {@link SheetContext}
 */
record XlsSurvey(List<List<Merge>> merges, boolean neverCalculated) {

  static XlsSurvey of(RecordFactoryInputStream records, int sheets) throws IOException {
    // The workbook's own records come first, framed as a sheet's are.
    List<List<Merge>> merges = new ArrayList<>();
    boolean marked = false;
    boolean onlyZeros = true;
    for (int depth = 0; depth > 0 || merges.size() <= sheets; ) {
      Record record = XlsWorkbook.next(records);
      if (record instanceof BOFRecord && depth++ == 0) {
        merges.add(new ArrayList<>());
      } else if (record instanceof EOFRecord) {
        depth--;
      } else if (record instanceof UncalcedRecord) {
        marked = true;
      } else if (record instanceof FormulaRecord formula) {
        marked |= formula.isCalcOnLoad();
        onlyZeros &= holdsZero(formula);
      } else if (record instanceof MergeCellsRecord areas) {
        for (int index = 0; index < areas.getNumAreas(); index++) {
          CellRangeAddress area = areas.getAreaAt(index);
          merges
              .get(merges.size() - 1)
              .add(
                  new Merge(
                      area.getFirstColumn(), area.getFirstRow() + 1L, area.getLastRow() + 1L));
        }
      }
    }
    return new XlsSurvey(merges.subList(1, merges.size()), marked && onlyZeros);
  }

  static boolean holdsZero(FormulaRecord formula) {
    return formula.getCachedResultTypeEnum() == CellType.NUMERIC && formula.getValue() == 0;
  }
}
