package dev.tenon.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import java.io.IOException;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.CellValueRecordInterface;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.Record;
import org.apache.poi.hssf.record.RecordFactoryInputStream;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.FormulaError;
import org.jspecify.annotations.Nullable;

/** Streams the rows of one sheet's binary records. */
final class XlsRows implements RowReader {
  private final POIFSFileSystem file;
  private final RecordFactoryInputStream records;
  private final SheetContext sheet;
  private final ScanJob job;
  private final RowBuffer row = new RowBuffer();
  private final NoteCounts notes = new NoteCounts();
  private final SheetCells cells;

  /** The first cell of the next row. */
  private @Nullable CellValueRecordInterface waiting;

  /** The field of a formula whose text follows in a record of its own, or -1. */
  private int awaitedText = -1;

  private int depth;
  private boolean ended;

  XlsRows(POIFSFileSystem file, RecordFactoryInputStream records, SheetContext sheet, ScanJob job) {
    this.file = file;
    this.records = records;
    this.sheet = sheet;
    this.job = job;
    this.cells = new SheetCells(row, notes, sheet);
  }

  @Override
  public @Nullable RowBuffer next() {
    job.advance(0);
    try {
      CellValueRecordInterface cell = waiting != null ? waiting : nextCell();
      if (cell == null || cell.getRow() >= sheet.range().lastLine()) {
        return null;
      }
      row.clear(cell.getRow() + 1L);
      for (; cell != null && cell.getRow() + 1L == row.line; cell = nextCell()) {
        put(cell, cell.getColumn() - sheet.range().firstField());
      }
      if (cell != null && cell.getRow() < row.line) {
        throw new IOException("its rows are out of order");
      }
      waiting = cell;
      return row;
    } catch (IOException | RuntimeException e) {
      throw XlsWorkbook.explain(sheet.name(), e);
    }
  }

  private @Nullable CellValueRecordInterface nextCell() throws IOException {
    while (!ended) {
      Record record = XlsWorkbook.next(records);
      if (record instanceof BOFRecord) {
        depth++;
      } else if (record instanceof EOFRecord) {
        ended = --depth == 0;
      } else if (record instanceof StringRecord text && awaitedText >= 0) {
        cells.putText(awaitedText, text.getString());
        awaitedText = -1;
      } else if (depth == 1
          && record instanceof CellValueRecordInterface cell
          && sheet.includes(cell.getColumn())) {
        // Deeper down are the cells that a chart keeps for itself.
        return cell;
      }
    }
    return null;
  }

  private void put(CellValueRecordInterface cell, int field) {
    if (cell instanceof LabelSSTRecord label) {
      sheet.strings().put(label.getSSTIndex(), row, field);
    } else if (cell instanceof LabelRecord label) {
      cells.putText(field, label.getValue());
    } else if (cell instanceof NumberRecord number) {
      putNumber(field, number.getValue(), cell);
    } else if (cell instanceof BoolErrRecord value && value.isBoolean()) {
      row.put(field, Boolean.toString(value.getBooleanValue()), CellFlags.TYPED);
    } else if (cell instanceof BoolErrRecord error) {
      cells.putError(field, FormulaError.forInt(error.getErrorValue()).getString());
    } else if (cell instanceof FormulaRecord formula
        && XlsSurvey.holdsZero(formula)
        && sheet.neverCalculated().getAsBoolean()) {
      cells.putUnsaved(field);
    } else if (cell instanceof FormulaRecord formula) {
      switch (formula.getCachedResultTypeEnum()) {
        case BOOLEAN ->
            row.put(field, Boolean.toString(formula.getCachedBooleanValue()), CellFlags.TYPED);
        case ERROR ->
            cells.putError(field, FormulaError.forInt(formula.getCachedErrorValue()).getString());
        case STRING -> awaitedText = formula.hasCachedResultString() ? field : -1;
        default -> putNumber(field, formula.getValue(), cell);
      }
    }
  }

  private void putNumber(int field, double value, CellValueRecordInterface cell) {
    boolean whole = value == Math.rint(value) && Math.abs(value) <= 1L << 53;
    byte[] digits = (whole ? Long.toString((long) value) : Double.toString(value)).getBytes(UTF_8);
    cells.putNumber(field, digits, digits.length, sheet.format(cell.getXFIndex()));
  }

  @Override
  public NoteCounts notes() {
    return notes;
  }

  @Override
  public void close() {
    FileProblems.close(file, sheet.name());
  }
}
