package dev.tenon.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.format.csv.EngineOutputFile;
import dev.tenon.option.WriteOptions;
import dev.tenon.value.Column;
import dev.tenon.value.ColumnTrait;
import dev.tenon.value.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** What other programs find in the files that Tenon writes. */
class WritingTest extends FileFixture {
  private static final List<Column> TEXT = List.of(new Column("note", Type.anyText()));

  private String part(String workbook, String name) throws IOException {
    try (ZipFile zip = new ZipFile(folder.resolve(workbook).toFile())) {
      return new String(zip.getInputStream(zip.getEntry(name)).readAllBytes(), UTF_8);
    }
  }

  @Test
  void textThatWouldRunIsGuardedInDelimitedText() {
    TestRead read =
        csv("=h,n\n=1+1,-5\n+44 (0)113,1\n@home,2\n-SUM(A1),3\n'=x,4\n").with("formulas", "keep");
    assertThat(copy(read, to("out.tsv")))
        .singleElement()
        .asString()
        .startsWith("4 cells written behind an apostrophe");
    assertThat(folder.resolve("out.tsv"))
        .hasContent("'=h\tn\n'=1+1\t-5\n+44 (0)113\t1\n@home\t2\n'-SUM(A1)\t3\n''=x\t4\n");
    assertThat(copy(read, new WriteOptions("out.csv", null, null, true))).isEmpty();
    assertThat(folder.resolve("out.csv")).hasSameTextualContentAs(folder.resolve("a.csv"));
    copy(csv("a,b\n\"x;y\",@a|b\n"), new WriteOptions("out.csv", null, ";", false));
    assertThat(folder.resolve("out.csv")).hasContent("a;b\n\"x;y\";'@a|b\n");
  }

  @Test
  void plainCsvIsTheEnginesOwnFile() throws IOException {
    try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
      LocalOutput output =
          outputs.declare(
              to("out.csv"),
              List.of(new Column("note", Type.anyText().without(ColumnTrait.BLANKS))));
      Files.writeString(output.rowsFile(), "note\n\"needlessly quoted\"\n");
      assertThat(output.finish(1)).isEmpty();
      outputs.commit();
      assertThat(folder.resolve("out.csv")).hasContent("note\n\"needlessly quoted\"\n");
      assertThat(output.rowsFile()).doesNotExist();
    }
  }

  @Test
  void aBlankInTheOnlyColumnIsStillARow() {
    copy(csv("n\n1\nNA\n\n3\n"), to("out.csv"));
    assertThat(folder.resolve("out.csv")).hasContent("n\n1\n\"\"\n3\n");
    assertThat(table(new TestRead("out.csv"))).containsExactly("n", "1", "", "3");
  }

  @Test
  void parquetRefusesNamesThatItWouldChange() {
    assertThat(refusal(() -> copy(csv("id,ID\n1,2\n"), to("out.parquet"))))
        .contains("\"id\"", "\"ID\"");
  }

  @Test
  void rowsAreShownWithTheGuardAndWithTheirBlanks() throws IOException {
    Path rows = Files.writeString(folder.resolve("rows.csv"), "c0\n=1\n\n\"\"\n\"a\n\"\"b\"\"\"\n");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    EngineOutputFile.print(rows, TEXT, out);
    assertThat(out.toString(UTF_8)).isEqualTo("note\n'=1\n\"\"\n\"\"\n\"a\n\"\"b\"\"\"\n");
    assertThat(EngineOutputFile.head(rows, 2)).containsExactly(List.of("=1"), List.of(""));
    assertThat(EngineOutputFile.head(rows, 9)).hasSize(4).endsWith(List.of("a\n\"b\""));
  }

  @Test
  void jsonHasValidNumbersWithAllTheirDigits() {
    TestRead read = csv("n,zip,ok\n+.50,007,true\n5.,,\n-1234567890123456789012.1e3,8,false\n");
    copy(read, to("out.json"));
    assertThat(folder.resolve("out.json"))
        .hasContent(
            """
            [
            {"n":0.50,"zip":"007","ok":true},
            {"n":5,"zip":null,"ok":null},
            {"n":-1234567890123456789012.1e3,"zip":"8","ok":false}
            ]
            """);
    copy(csv("n\n"), to("out.json"));
    assertThat(folder.resolve("out.json")).hasContent("[]");
  }

  @Test
  void parquetHasTypesThatRoundNothing() {
    String huge = "1" + "0".repeat(30) + ".123456789";
    List<String> notes =
        copy(
            csv(
                "id,price,long,huge,day,fine,instant,zip\n1,1.5e-3,12345678901234567890,"
                    + huge
                    + ",2024-01-31,2024-01-31 09:05:00.123456789,2024-01-31T09:05 +01,007\n"),
            to("out.parquet"));
    String sql =
        "SELECT column_type FROM (DESCRIBE FROM "
            + DuckDb.literal(folder.resolve("out.parquet").toString())
            + ")";
    assertThat(engine().query("testing", sql).stream().map(row -> row.get(0)))
        .containsExactly(
            "BIGINT",
            "DECIMAL(18,4)",
            "DECIMAL(38,0)",
            "VARCHAR",
            "DATE",
            "TIMESTAMP_NS",
            "TIMESTAMP WITH TIME ZONE",
            "VARCHAR");
    assertThat(notes).singleElement().asString().startsWith("1 value written as text");
    assertThat(table(new TestRead("out.parquet")))
        .endsWith(
            "1|0.0015|12345678901234567890|"
                + huge
                + "|2024-01-31|2024-01-31 09:05:00.123456789|2024-01-31 08:05:00+00|007");
  }

  @Test
  void aWorkbookHasTypedCellsAndNoFormulas() throws IOException {
    TestRead read =
        csv(
            "zip,price,day,id,note,born\n02134,1.50,2024-01-31,12345678901234567890,=1+1,1850-01-01\n");
    assertThat(copy(read, to("out.xlsx")))
        .singleElement()
        .asString()
        .startsWith("2 values written as text");
    assertThat(part("out.xlsx", "xl/worksheets/sheet1.xml"))
        .contains(
            "state=\"frozen\"",
            ">02134</t>",
            "<c r=\"B2\"><v>1.5</v>",
            "<v>45322</v>",
            ">12345678901234567890</t>",
            ">=1+1</t>",
            ">1850-01-01</t>",
            "width=\"22\"")
        .doesNotContain("<f>");
    byte[] first = Files.readAllBytes(folder.resolve("out.xlsx"));
    copy(read, to("out.xlsx"));
    assertThat(folder.resolve("out.xlsx")).hasBinaryContent(first);
  }

  @Test
  void severalWritesMakeOneWorkbook() {
    try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
      stage(
          outputs,
          new WriteOptions("out.xlsx", "R&D \"1\"", null, false),
          TEXT,
          List.of(List.of("a")));
      stage(outputs, to("./out.xlsx"), TEXT, List.of(List.of("b")));
      assertThat(
              refusal(
                  () -> outputs.declare(new WriteOptions("out.xlsx", "SHEET1", null, false), TEXT)))
          .contains("own sheet:");
      outputs.commit();
    }
    assertThat(table(new TestRead("out.xlsx").with("sheet", "*")))
        .containsExactly("note|DATA_SOURCE", "a|R&D \"1\"", "b|Sheet1");
  }

  @Test
  void whatASheetCannotHoldIsRefusedNotCutOff() {
    try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
      List<List<String>> rows = Collections.nCopies(1_048_576, List.of("x"));
      assertThat(refusal(() -> stage(outputs, to("a.xlsx"), TEXT, rows))).contains("1,048,575");
      assertThat(
              refusal(
                  () -> stage(outputs, to("b.xlsx"), TEXT, List.of(List.of("x".repeat(32_768))))))
          .contains("b.xlsx:Sheet1!A2", "32,767");
    }
  }

  @Test
  void aWrongOptionIsRefusedAtOnce() {
    try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
      for (String location : List.of("out", "out.xls", "out.xlsb", "out.parquet.gz")) {
        assertThat(refusal(() -> outputs.declare(to(location), TEXT)))
            .contains("does not write the format");
      }
      assertThat(
              refusal(() -> outputs.declare(new WriteOptions("a.csv", "Data", null, false), TEXT)))
          .contains("sheet:");
      assertThat(refusal(() -> outputs.declare(new WriteOptions("a.json", null, ";", false), TEXT)))
          .contains("separator:");
      assertThat(
              refusal(() -> outputs.declare(new WriteOptions("a.xlsx", "1/2", null, false), TEXT)))
          .contains("name of a sheet");
    }
    assertThat(folder).isEmptyDirectory();
  }
}
