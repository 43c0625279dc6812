package dev.tenon.connector.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.run.Pipeline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.util.AreaReference;
import org.apache.poi.ss.util.CellRangeAddressList;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;

/** Writes to a sheet whose columns have formulas, formats and rules of their own. */
class WorkbookTableTest extends FileFixture {
  private static final String SCHEMAS = "http://schemas.openxmlformats.org/";
  private static final String TAX = "B%d*$C$2+LEN(\"B2<\")*0+LOG10(1)";

  /** The sheet Data: shop, sales, rate and a calculated tax. */
  private static XSSFWorkbook sales(boolean asTable) {
    XSSFWorkbook book = new XSSFWorkbook();
    XSSFSheet data = book.createSheet("Data");
    var header = data.createRow(0);
    for (String name : new String[] {"shop", "sales", "rate", "tax"}) {
      header.createCell(header.getPhysicalNumberOfCells()).setCellValue(name);
    }
    var money = book.createCellStyle();
    money.setDataFormat(book.createDataFormat().getFormat("#,##0.00"));
    var percent = book.createCellStyle();
    percent.setDataFormat(book.createDataFormat().getFormat("0%"));
    for (int line = 2; line <= 3; line++) {
      var row = data.createRow(line - 1);
      row.createCell(0).setCellValue("Shop " + line);
      row.createCell(1).setCellValue(line * 10);
      row.getCell(1).setCellStyle(money);
      row.createCell(2).setCellValue(0.5);
      row.getCell(2).setCellStyle(percent);
      row.createCell(3).setCellFormula(TAX.formatted(line));
    }
    if (asTable) {
      var table = data.createTable(new AreaReference("A1:D3", SpreadsheetVersion.EXCEL2007));
      table.setName("Sales");
      table.setDisplayName("Sales");
      table
          .getCTTable()
          .getTableColumns()
          .getTableColumnArray(3)
          .addNewCalculatedColumnFormula()
          .setStringValue(TAX.formatted(2));
    }
    book.getCreationHelper().createFormulaEvaluator().evaluateAll();
    return book;
  }

  private void save(XSSFWorkbook book) throws IOException {
    try (book;
        OutputStream out = Files.newOutputStream(folder.resolve("b.xlsx"))) {
      book.write(out);
    }
  }

  private void write(String rows, String options) throws IOException {
    csv(rows);
    Path yaml =
        Files.writeString(
            folder.resolve("p.yaml"),
            "steps:\n  a: {read: a.csv}\n  w: {write: b.xlsx, " + options + "}\n");
    Pipeline.load(yaml).run();
  }

  private XSSFWorkbook written() throws IOException {
    try (InputStream in = Files.newInputStream(folder.resolve("b.xlsx"))) {
      return new XSSFWorkbook(in);
    }
  }

  @Test
  void calculatedColumnsFillDownRunAfterRun() throws IOException {
    save(sales(true));
    write("shop,sales\nYork,100\n", "mode: append, missing: blank");
    write("shop,sales\nShop 2,8\nHull,200\n", "mode: upsert, key: shop, missing: blank");
    write("shop,sales\nBath,300\n", "mode: append, missing: blank");
    try (XSSFWorkbook book = written()) {
      double[] taxes = {4, 15, 50, 100, 150};
      for (int line = 2; line <= 6; line++) {
        var tax = book.getSheet("Data").getRow(line - 1).getCell(3);
        assertThat(tax.getCellFormula()).isEqualTo(TAX.formatted(line));
        assertThat(book.getCreationHelper().createFormulaEvaluator().evaluate(tax).getNumberValue())
            .isEqualTo(taxes[line - 2]);
      }
      assertThat(book.getTable("Sales").getArea().formatAsString()).isEqualTo("A1:D6");
    }
    assertThat(refusal(() -> write("tax,sales\n4,9\n", "mode: upsert, key: tax, missing: blank")))
        .contains("Data!D2", "never worked out");
  }

  @Test
  void anUnmarkedColumnFillsDownIfItsFormulasAreCopies() throws IOException {
    XSSFWorkbook old = sales(true);
    old.getTable("Sales")
        .getCTTable()
        .getTableColumns()
        .getTableColumnArray(3)
        .unsetCalculatedColumnFormula();
    old.getSheet("Data").getRow(1).getCell(2).setCellFormula("1/2");
    old.getSheet("Data").getRow(2).getCell(2).setCellFormula("2/4");
    save(old);
    write("shop,sales\nYork,100\n", "mode: append, missing: blank");
    try (XSSFWorkbook book = written()) {
      var added = book.getSheet("Data").getRow(3);
      assertThat(added.getCell(2).getCellType()).isEqualTo(CellType.BLANK);
      assertThat(added.getCell(3).getCellFormula()).isEqualTo(TAX.formatted(4));
    }
  }

  @Test
  void totalsBelowTheRowsStopAnAppend() throws IOException {
    XSSFWorkbook labelled = sales(true);
    var total = labelled.getSheet("Data").createRow(3);
    total.createCell(0).setCellValue("Total");
    total.createCell(1).setCellFormula("SUM(B2:B3)");
    labelled.getCreationHelper().createFormulaEvaluator().evaluateAll();
    save(labelled);
    assertThat(refusal(() -> write("shop,sales\nYork,1\n", "mode: append, missing: blank")))
        .contains("total below it");

    XSSFWorkbook unsaved = sales(false);
    unsaved.getSheet("Data").createRow(3).createCell(3).setCellFormula("SUM(D2:D3)");
    save(unsaved);
    assertThat(refusal(() -> write("shop,sales\nYork,1\n", "mode: append, missing: blank")))
        .contains("Data!D4");

    XSSFWorkbook both = sales(false);
    both.getSheet("Data").createRow(3).createCell(3).setCellFormula("SUM(D2:D3)");
    both.getSheet("Data").getRow(3).createCell(0).setCellValue("Total");
    save(both);
    assertThat(refusal(() -> write("shop,sales\nYork,1\n", "mode: append, missing: blank")))
        .contains("Data!");
  }

  @Test
  void formatsFollowTheirColumnsByName() throws IOException {
    for (boolean asTable : new boolean[] {true, false}) {
      save(sales(asTable));
      write("Rate,units,shop,sales\n0.25,3,York,7\n", "sheet: Data");
      assertThat(formats()).containsExactly("0%", "General", "General", "#,##0.00");
      write("sales,units,rate\n7,3,0.25\n", "sheet: Data");
      assertThat(formats()).containsExactly("#,##0.00", "General", "0%");
      write("renamed,units,rate\n7,3,0.25\n", "sheet: Data");
      assertThat(formats()).containsExactly("#,##0.00", "General", "0%");
    }
  }

  private List<String> formats() throws IOException {
    List<String> formats = new ArrayList<>();
    try (XSSFWorkbook book = written()) {
      book.getSheet("Data")
          .getRow(1)
          .forEach(cell -> formats.add(cell.getCellStyle().getDataFormatString()));
    }
    return formats;
  }

  @Test
  void prefixedXmlIsWrittenToAndACalculationChainGoesWithItsFormulas() throws IOException {
    save(sales(true));
    try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("b.xlsx"))) {
      Path sheet = zip.getPath("xl/worksheets/sheet1.xml");
      Files.writeString(
          sheet,
          Files.readString(sheet)
              .replaceAll("<(/?)(?=\\w)", "<$1x:")
              .replace("xmlns=", "xmlns:x="));
      Files.writeString(
          zip.getPath("xl/calcChain.xml"),
          "<calcChain xmlns='%sspreadsheetml/2006/main'><c r='D2' i='1'/></calcChain>"
              .formatted(SCHEMAS));
      insert(
          zip.getPath("xl/_rels/workbook.xml.rels"),
          "</Relationships>",
          "<Relationship Id='chain' Target='calcChain.xml' Type='%sofficeDocument/2006/relationships/calcChain'/>"
              .formatted(SCHEMAS));
      insert(
          zip.getPath("[Content_Types].xml"),
          "</Types>",
          "<Override PartName='/xl/calcChain.xml' ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml.calcChain+xml'/>");
    }
    write("shop,sales\nShop 2,8\n", "mode: upsert, key: shop, missing: blank");
    try (XSSFWorkbook book = written()) {
      assertThat(book.getCalculationChain()).isNotNull();
      assertThat(book.getSheet("Data").getRow(1).getCell(1).getNumericCellValue()).isEqualTo(8);
    }
    write("rate,sales\n0.25,7\n", "sheet: Data");
    assertThat(formats()).containsExactly("0%", "#,##0.00");
    try (XSSFWorkbook book = written()) {
      assertThat(book.getCalculationChain()).isNull();
    }
  }

  @Test
  void anEmptyListOfStylesIsNoDamage() throws IOException {
    XSSFWorkbook old = new XSSFWorkbook();
    old.createSheet("Data");
    save(old);
    try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("b.xlsx"))) {
      Files.writeString(
          zip.getPath("xl/styles.xml"),
          "<styleSheet xmlns='%sspreadsheetml/2006/main'/>".formatted(SCHEMAS));
    }
    write("day,n\n2024-01-31,1\n", "sheet: Data");
    assertThat(formats()).containsExactly("yyyy\\-mm\\-dd", "General");
  }

  private static void insert(Path part, String before, String xml) throws IOException {
    Files.writeString(part, Files.readString(part).replace(before, xml + before));
  }

  @Test
  void validationsStay() throws IOException {
    XSSFWorkbook old = sales(true);
    var rules = old.getSheet("Data").getDataValidationHelper();
    old.getSheet("Data")
        .addValidationData(
            rules.createValidation(
                rules.createExplicitListConstraint(new String[] {"York", "Hull"}),
                new CellRangeAddressList(1, 98, 0, 0)));
    save(old);
    write("shop,sales\nYork,1\n", "sheet: Data");
    write("shop,sales\nHull,2\n", "mode: append");
    try (XSSFWorkbook book = written()) {
      var rule = book.getSheet("Data").getDataValidations().get(0);
      assertThat(rule.getRegions().getCellRangeAddress(0).formatAsString()).isEqualTo("A2:A99");
      assertThat(rule.getValidationConstraint().getExplicitListValues())
          .containsExactly("York", "Hull");
    }
  }
}
