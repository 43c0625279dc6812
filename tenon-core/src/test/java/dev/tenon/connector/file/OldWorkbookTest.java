package dev.tenon.connector.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.value.Kind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Arrays;
import org.apache.poi.hssf.usermodel.HSSFCell;
import org.apache.poi.hssf.usermodel.HSSFCellStyle;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.util.CellRangeAddress;
import org.junit.jupiter.api.Test;

class OldWorkbookTest extends FileFixture {

  private static byte[] workbook() throws IOException {
    try (HSSFWorkbook book = new HSSFWorkbook()) {
      book.createSheet("Notes").createRow(0).createCell(0).setCellValue("Provisional");
      HSSFSheet sheet = book.createSheet("Data");
      HSSFRow header = sheet.createRow(1);
      String[] names = {"name", "price", "day", "zip", "paid"};
      for (int column = 0; column < names.length; column++) {
        header.createCell(column).setCellValue(names[column]);
      }
      HSSFRow first = sheet.createRow(2);
      first.createCell(0).setCellValue("Zoë");
      first.createCell(1).setCellValue(0.1 + 0.2);
      formatted(first.createCell(2), "d-mmm-yy").setCellValue(LocalDate.of(2024, 1, 31));
      formatted(first.createCell(3), "00000").setCellValue(2134);
      first.createCell(4).setCellValue(true);
      HSSFRow second = sheet.createRow(3);
      second.createCell(0).setCellFormula("A3");
      second.getCell(0).setCellValue("saved");
      second.createCell(1).setCellFormula("B3");
      second.getCell(1).setCellValue(880_000_000_000d);
      second.createCell(2).setCellErrorValue(FormulaError.NA);
      return bytes(book);
    }
  }

  private static HSSFCell formatted(HSSFCell cell, String format) {
    HSSFWorkbook book = cell.getSheet().getWorkbook();
    HSSFCellStyle style = book.createCellStyle();
    style.setDataFormat(book.createDataFormat().getFormat(format));
    cell.setCellStyle(style);
    return cell;
  }

  @Test
  void mergedTextIsRepeatedAndPlaceholderFormulasAreRefused() throws IOException {
    try (HSSFWorkbook book = new HSSFWorkbook()) {
      book.createSheet("Empty");
      HSSFSheet sheet = book.createSheet("Data");
      String[][] rows = {{"region", "shop", "rent"}, {"North", "York"}, {"", "Hull"}};
      for (int line = 0; line < rows.length; line++) {
        HSSFRow row = sheet.createRow(line);
        for (int column = 0; column < rows[line].length; column++) {
          row.createCell(column).setCellValue(rows[line][column]);
        }
      }
      HSSFCell rent = sheet.getRow(1).createCell(2);
      rent.setCellFormula("50*2");
      sheet.addMergedRegion(CellRangeAddress.valueOf("A2:A3"));
      sheet.addMergedRegion(CellRangeAddress.valueOf("C2:C3"));
      assertThat(refusal(file("a.xls", bytes(book)))).contains("C2", "never worked out");
      rent.setCellValue(100);
      assertThat(table(file("b.xls", bytes(book))))
          .containsExactly("region|shop|rent", "North|York|100", "North|Hull|");
    }
  }

  private static byte[] bytes(HSSFWorkbook book) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    book.write(bytes);
    return bytes.toByteArray();
  }

  @Test
  void itsCellsAreReadAsThoseOfANewOne() throws IOException {
    TestRead read = file("a.xls", workbook());
    assertThat(table(read))
        .containsExactly(
            "name|price|day|zip|paid", "Zoë|0.3|2024-01-31|02134|true", "saved|880000000000|||");
    assertThat(kinds(open(read)))
        .containsExactly(Kind.TEXT, Kind.NUMBER, Kind.DATE, Kind.CODE, Kind.BOOLEAN);
    assertThat(open(read).place(1, 1)).isEqualTo("a.xls:Data!B4");
    assertThat(table(read.with("sheet", "Data").with("range", "B2:C3")))
        .containsExactly("price|day", "0.3|2024-01-31");
  }

  @Test
  void oneThatIsCutShortIsRefused() throws IOException {
    assertThat(refusal(file("a.xls", Arrays.copyOf(workbook(), 1500))))
        .contains("a.xls", "damaged");
  }

  @Test
  void aPasswordIsNamedAsTheCause() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (POIFSFileSystem container = new POIFSFileSystem()) {
      container.createDocument(new ByteArrayInputStream(new byte[16]), "EncryptedPackage");
      container.writeFilesystem(bytes);
    }
    assertThat(refusal(file("a.xlsx", bytes.toByteArray()))).contains("a.xlsx", "password");
  }
}
