package dev.tenon.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.usermodel.ComparisonOperator;
import org.apache.poi.ss.usermodel.DataConsolidateFunction;
import org.apache.poi.ss.util.AreaReference;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.xddf.usermodel.chart.AxisPosition;
import org.apache.poi.xddf.usermodel.chart.ChartTypes;
import org.apache.poi.xddf.usermodel.chart.XDDFDataSourcesFactory;
import org.apache.poi.xssf.usermodel.XSSFCell;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTCellFormula;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.STCellFormulaType;

/**
 * A workbook made by Apache POI, in which much hangs on the sheet Data, whose sales add up to 3.
 */
final class Dashboard {
  /** Column A of the sheet Board. Each gives the sum of the sales. */
  static final String[] SUMS = {
    "SUM(Data!B:B)",
    "A1+0",
    "SUM(Amounts)",
    "SUM(Sales[sales])",
    "SUM(Data:Spare!B2:B99)",
    "SUM(INDIRECT(\"Data!B2:B99\"))",
    "SUM(OFFSET(Data!A1,1,1,99,1))",
    "'It''s far'!A1"
  };

  /** Tenon must carry macros along unread, so any bytes will do. */
  static final String MACROS = "the bytes of a project";

  private Dashboard() {}

  static void save(Path file) throws IOException {
    try (XSSFWorkbook book = new XSSFWorkbook();
        OutputStream out = Files.newOutputStream(file)) {
      XSSFSheet data = data(book);
      book.createSheet("Spare").createRow(0).createCell(0).setCellFormula("6*7");
      XSSFSheet board = book.createSheet("Board");
      book.createSheet("It's far").createRow(0).createCell(0).setCellFormula("Board!A2");
      var name = book.createName();
      name.setNameName("Amounts");
      name.setRefersToFormula("Data!$B$2:$B$99");
      for (int row = 0; row < SUMS.length; row++) {
        board.createRow(row).createCell(0).setCellFormula(SUMS[row]);
      }
      board.getRow(0).createCell(1).setCellFormula("Spare!A1+LEN(\"Data!B2\")");
      board.setArrayFormula("Data!B2:B3*2", CellRangeAddress.valueOf("C1:C2"));
      // D8 reads the last sum, and D9 the empty cell below it.
      share(board.getRow(7).createCell(3)).setStringValue("A8+1");
      board.getRow(7).getCell(3).getCTCell().getF().setRef("D8:D9");
      share(board.createRow(8).createCell(3));
      board.getRow(7).getCell(3).getCTCell().setV("4");
      board.getRow(8).getCell(3).getCTCell().setV("1");
      for (var sheet : book) {
        for (var row : sheet) {
          for (var cell : row) {
            if (cell.getColumnIndex() < 3) {
              book.getCreationHelper().createFormulaEvaluator().evaluateFormulaCell(cell);
            }
          }
        }
      }
      chart(board, data);
      var pivot =
          book.createSheet("Pivot").createPivotTable(area("A1:B3"), new CellReference("A1"), data);
      pivot.addRowLabel(0);
      pivot.addColumnLabel(DataConsolidateFunction.SUM, 1);
      pivot.getPivotCacheDefinition().getCTPivotCacheDefinition().setRefreshOnLoad(false);
      if (file.toString().endsWith(".xlsm")) {
        book.setVBAProject(new ByteArrayInputStream(MACROS.getBytes(UTF_8)));
      }
      book.write(out);
    }
  }

  private static CTCellFormula share(XSSFCell cell) {
    var formula = cell.getCTCell().addNewF();
    formula.setT(STCellFormulaType.SHARED);
    formula.setSi(0);
    return formula;
  }

  private static XSSFSheet data(XSSFWorkbook book) {
    XSSFSheet data = book.createSheet("Data");
    var money = book.createCellStyle();
    money.setDataFormat(book.createDataFormat().getFormat("#,##0.00"));
    data.createRow(0).createCell(0).setCellValue("shop");
    data.getRow(0).createCell(1).setCellValue("sales");
    for (int row = 1; row <= 2; row++) {
      data.createRow(row).createCell(0).setCellValue("Shop " + row);
      data.getRow(row).createCell(1).setCellValue(row);
      data.getRow(row).getCell(1).setCellStyle(money);
    }
    data.setColumnWidth(1, 5120);
    var table = data.createTable(area("A1:B3"));
    table.setName("Sales");
    table.setDisplayName("Sales");
    var formats = data.getSheetConditionalFormatting();
    var rule = formats.createConditionalFormattingRule(ComparisonOperator.GT, "5");
    rule.createFontFormatting().setFontStyle(true, true);
    formats.addConditionalFormatting(
        new CellRangeAddress[] {CellRangeAddress.valueOf("B2:B99")}, rule);
    return data;
  }

  private static void chart(XSSFSheet board, XSSFSheet data) {
    var drawing = board.createDrawingPatriarch();
    var chart = drawing.createChart(drawing.createAnchor(0, 0, 0, 0, 5, 1, 12, 12));
    var bars =
        chart.createData(
            ChartTypes.BAR,
            chart.createCategoryAxis(AxisPosition.BOTTOM),
            chart.createValueAxis(AxisPosition.LEFT));
    bars.addSeries(
        XDDFDataSourcesFactory.fromStringCellRange(data, CellRangeAddress.valueOf("A2:A3")),
        XDDFDataSourcesFactory.fromNumericCellRange(data, CellRangeAddress.valueOf("B2:B3")));
    chart.plot(bars);
  }

  private static AreaReference area(String cells) {
    return new AreaReference(cells, SpreadsheetVersion.EXCEL2007);
  }
}
