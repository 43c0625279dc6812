package dev.tenon.connector.file;

import static dev.tenon.connector.file.Xlsx.number;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.poi.hssf.usermodel.HSSFName;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.junit.jupiter.api.Test;

class NamedRangeTest extends FileFixture {
  private static final String NAMES =
      """
      <definedNames>
      <definedName name='Costs'>'Bob''s plan'!$B$2:$B$4</definedName>
      <definedName name='Rate'>0.2</definedName>
      <definedName name='Top' localSheetId='0'>Notes!$1:$2</definedName>
      <definedName name='Top' localSheetId='1'>'Bob''s plan'!$A$2:$A$3</definedName>
      </definedNames></workbook>""";

  private TestRead workbook(String name) throws IOException {
    Xlsx book = new Xlsx();
    book.sheet("Notes", book.text("item"), book.text("tea"), book.text("milk"));
    book.sheet(
        "Bob&apos;s plan",
        book.text("Plan"),
        book.text("item", "cost", "aside"),
        book.text("rent") + number(5),
        book.text("fuel") + number(7),
        book.text("Mean") + number(6));
    Map<String, String> parts = new LinkedHashMap<>();
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(book.bytes()))) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        String xml = new String(zip.readAllBytes(), UTF_8);
        parts.put(entry.getName(), xml.replace("</workbook>", NAMES));
      }
    }
    parts.put(
        "xl/_rels/s1.xml.rels",
        "<Relationships><Relationship Id='t' Type='a/table' Target='t.xml'/></Relationships>");
    parts.put("xl/t.xml", "<table name='T1' displayName='Budget' ref='A2:B5' totalsRowCount='1'/>");
    return file(name, Xlsx.zip(parts));
  }

  @Test
  void aTableChoosesItsSheetAndLeavesOutItsTotalsRow() throws IOException {
    assertThat(table(workbook("a.xlsx").with("range", "budget")))
        .containsExactly("item|cost", "rent|5", "fuel|7");
  }

  @Test
  void aWorkbookUnderAnotherNameTakesAWorkbooksOptions() throws IOException {
    assertThat(table(workbook("a.csv").with("range", "Costs"))).containsExactly("cost", "5", "7");
  }

  @Test
  void aNameThatSeveralSheetsDefineNeedsASheet() throws IOException {
    TestRead top = workbook("a.xlsx").with("range", "Top");
    assertThat(refusal(top)).contains("several sheets", "sheet: Notes");
    assertThat(table(top.with("sheet", "Notes"))).containsExactly("item", "tea");
    assertThat(table(top.with("sheet", "*")))
        .containsExactly("item|DATA_SOURCE", "tea|Notes", "rent|Bob's plan");
  }

  @Test
  void aNameThatGivesNoCellsIsRefused() throws IOException {
    TestRead read = workbook("a.xlsx");
    assertThat(refusal(read.with("range", "Budgte"))).contains("did you mean Budget?");
    assertThat(refusal(read.with("range", "Rate"))).contains("not one block");
    assertThat(refusal(read.with("range", "Budget").with("sheet", "Notes")))
        .contains("is on the sheet \"Bob's plan\"");
    assertThat(refusal(csv("a,b\n1,2\n").with("range", "Budget"))).contains("only a workbook");
  }

  @Test
  void anOldWorkbookHasNamesToo() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (HSSFWorkbook book = new HSSFWorkbook()) {
      book.createSheet("Notes");
      HSSFSheet sheet = book.createSheet("Plan");
      sheet.createRow(1).createCell(1).setCellValue("cost");
      sheet.createRow(2).createCell(1).setCellValue(5);
      sheet.createRow(3).createCell(1).setCellValue(7);
      HSSFName name = book.createName();
      name.setNameName("Costs");
      name.setRefersToFormula("Plan!$B$2:$B$3");
      book.write(bytes);
    }
    assertThat(table(file("a.xls", bytes.toByteArray()).with("range", "Costs")))
        .containsExactly("cost", "5");
  }
}
