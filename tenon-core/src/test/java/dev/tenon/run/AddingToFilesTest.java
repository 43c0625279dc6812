package dev.tenon.run;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.problem.TenonException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The bytes that an append or an upsert leaves in a file. In the tables, a bar is a line feed. */
class AddingToFilesTest {
  private static final String APPEND = "mode: append, missing: blank";
  private static final String UPSERT = "mode: upsert, key: id, missing: blank";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          id,n|1,2 => id,n|3,4 => |3,4|
          Sales||id,n|1,2| => n,id|4,3 => 3,4|
          id, name|1, Ann| => id,name|2,"Lee, Bo" => 2, "Lee, Bo"|
          "id","name"|1,"Ann"| => id,name|2,Bob => 2,"Bob"|
          "id","name","n"|"1","Ann",""| => id,name|2,Bob => "2","Bob",""|
          id,t|1,"a \\"b\\", c"| => id,t|2,"x""y" => 2,"x\\"y"|
          id,ok|1,TRUE| => id,ok|2,false => 2,FALSE|
          id;a;b|1;2,5;7| => id,a,b|2,1.125,1.125 => 2;1,125;1,1250|
          id,d|1,1/31/2024| => id,d|2,2024-02-03 => 2,2/3/2024|
          id,d|1,31/01/2024| => id,d|2,2024-02-03 => 2,03/02/2024|
          id,d|1,05-JAN-2024| => id,d|2,2024-02-03 => 2,03-FEB-2024|
          id,d|1,"January 5, 2024"| => id,d|2,2024-02-03 => 2,"February 3, 2024"|
          id,d|1,1/31/2024 9:05 AM| => id,d|2,2024-02-03 14:00:30 => 2,2/3/2024 2:00:30 PM|
          id,d|1,2024-01-31T09:05:00.120Z| => id,d|2,2024-02-03 14:00:00+01:00 => 2,2024-02-03T14:00:00.000+01:00|
          id,t|1,a| => id,t|2,=1+1 => 2,'=1+1|
          name|Ann| => name|"Lee; Bo" => "Lee; Bo"|
          """)
  void newRowsAreSpelledLikeTheOld(String old, String rows, String added) throws IOException {
    assertThat(after("log.csv", old, rows, APPEND)).isEqualTo(old + added);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          id;n;ok|1;12,50;FALSE|;;|2;"7";True => id,n|1,12.5|2,8.5|3,1 => id;n;ok|1;12,50;FALSE|;;|2;8,5;True|3;1;|
          Sales||id,n|1,"2"|,|2,3| => id,x|2,a => Sales||id,n,x|1,"2",|,,|2,3,a|
          id,t,u|1,"a|b",c|2,d,e| => id,u|2,f => id,t,u|1,"a|b",c|2,d,f|
          id,n|1,1|2,2|1,3 => id,n|1,9|4,4 => id,n|1,9|2,2|4,4|
          id,a,b|1,x,y|2,x,y| => id,a|1, => id,a,b|1,,y|2,x,y|
          """)
  void anUpsertTouchesOnlyTheCellsThatChange(String old, String rows, String expected)
      throws IOException {
    assertThat(after("log.csv", old, rows, UPSERT)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          a.jsonl => {"id": 1, "to": {"c": "x"}, "l": [1]} => id,to.c,l,to.z|2,y,"[2,3]",q => {"id": 1, "to": {"c": "x"}, "l": [1]}|{"id": 2, "to": {"c": "y", "z": "q"}, "l": [2,3]}|
          a.json => {"rows":[{"id":1,"d":"31.01.2024"}],"n":1.0} => id,d|2,2024-02-01 => {"rows":[{"id":1,"d":"31.01.2024"},{"id":2,"d":"01.02.2024"}],"n":1.0}
          a.json => [|  {|    "id": 1,|    "a": {|      "b": 1|    }|  }|]| => id,a.b|2,5 => [|  {|    "id": 1,|    "a": {|      "b": 1|    }|  },|  {|    "id": 2,|    "a": {|      "b": 5|    }|  }|]|
          a.json => [{"id":1,"n":1.50,"a":{"b":"é"}}, {"id":2,"a":null}] => id,n,a.b|1,1.5,x|2,3,y => [{"id":1,"n":1.50,"a":{"b":"x"}}, {"id":2,"a":{"b":"y"},"n":3}]
          a.json => [{"id":1,"n":1},{"id":1,"n":2}] => id,n|1,7|2,8 => [{"id":1,"n":7},{"id":2,"n":8}]
          """)
  void jsonKeepsItsNestingAndLayout(String name, String old, String rows, String expected)
      throws IOException {
    assertThat(after(name, old, rows, UPSERT)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          id,d|1,01/02/2024| => id,d|2,2024-03-04 => date_format: dd/MM/yyyy => 2,04/03/2024|
          id;n|1;1.234| => id,n|2,0.5 => decimal: "," => 2;0,5|
          """)
  void aSpellingThatReadsTwoWaysStopsUntilItsFix(String old, String rows, String fix, String added)
      throws IOException {
    assertThatThrownBy(() -> after("log.csv", old, rows, APPEND))
        .isInstanceOfSatisfying(
            TenonException.class,
            e -> assertThat(e.problems().get(0).fixes()).map(Object::toString).contains(fix));
    assertThat(after("log.csv", old, rows, APPEND + ", " + fix)).isEqualTo(old + added);
  }

  @Test
  void aLineBreakInTheLastCellIsNotTakenForTheLineEnd() throws IOException {
    String old = "id,c\r|1,\"b|x\"";

    assertThat(after("log.csv", old, "id,c|2,\"y,z\"", APPEND)).isEqualTo(old + "\r|2,\"y,z\"\r|");
  }

  @Test
  void repeatedKeysAreNotMergedAtTheCostOfTheirOtherCells() {
    assertThatThrownBy(() -> after("log.csv", "id,a,b|1,x,y|1,x,z|", "id,a|1,q", UPSERT))
        .hasMessageContaining("several old rows have the key");
  }

  @ParameterizedTest
  @ValueSource(strings = {APPEND, UPSERT})
  void encodingsAndLineEndsStay(String mode) throws IOException {
    String old = "id;name\r\n1;Müller\r\n2;Bo";
    String added = "\r\n3;Jörg\r\n";
    Path file = folder.resolve("log.csv");
    for (Charset charset : List.of(UTF_8, UTF_16LE)) {
      Files.writeString(file, "\ufeff" + old, charset);
      run("log.csv", "id,name|3,Jörg", mode);
      assertThat(Files.readString(file, charset)).isEqualTo("\ufeff" + old + added);
    }
    Charset windows = Charset.forName("windows-1252");
    Files.writeString(file, old, windows);
    assertThatThrownBy(() -> run("log.csv", "id,name|3,Jörg", mode))
        .hasMessageContaining("not UTF-8");
    String named = mode + ", encoding: windows-1252";
    assertThatThrownBy(() -> run("log.csv", "id,name|3,Łukasz", named)).hasMessageContaining("Ł");
    run("log.csv", "id,name,x|3,Jörg,y", named);
    assertThat(Files.readString(file, windows))
        .isEqualTo("id;name;x\r\n1;Müller;\r\n2;Bo;\r\n3;Jörg;y\r\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      value = {
        "a.csv.gz => id;n|1;2,5| => id;n|1;2,5|2;3,5|",
        "a.json.gz => [|{\"id\":1,\"n\":2}|]| => [|{\"id\":1,\"n\":2},|{\"id\":2,\"n\":3.5}|]|"
      })
  void gzipStaysPacked(String name, String old, String expected) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(lines(old).getBytes(UTF_8));
    }
    Files.write(folder.resolve(name), packed.toByteArray());
    run(name, "id,n|2,3.5", APPEND);
    try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve(name)))) {
      assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo(lines(expected));
    }
  }

  /** The line in the middle would stop a read. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          a.csv => id;n;t| => %s;2,5;x| => `` => 7;3,5;|
          a.jsonl => `` => {"id":%s,"n":2}| => `` => {"id":7,"n":3.5}|
          a.json => [|{"id":0,"n":2} => ,|{"id":%s,"n":2} => |]| => ,|{"id":7,"n":3.5}
          """)
  void theMiddleOfALargeFileIsNotParsed(
      String name, String head, String row, String tail, String added) throws IOException {
    String half =
        IntStream.range(0, 150_000).mapToObj(row::formatted).collect(Collectors.joining());
    String old = head + half + "1;2;3;4|" + half;
    assertThat(after(name, old + tail, "id,n|7,3.5", APPEND).equals(old + added + tail)).isTrue();
  }

  @Test
  void totalsBelowALargeFileStopTheRun() {
    String old = "id,n|" + "a1,2|".repeat(600_000) + "Sum,1200000|";
    assertThatThrownBy(() -> after("a.csv", old, "id,n|b,3", APPEND))
        .hasMessageContaining("total below it");
  }

  @Test
  void parquetKeepsItsTypesAndValues() throws Exception {
    String file = "'" + folder.resolve("a.parquet") + "'";
    sql(
        """
        COPY (SELECT i::INTEGER AS id, 1.5::DECIMAL(5,2) AS d, 0.1::FLOAT AS f, {'a': 'x', 'b': [1]} AS s, \
        '\\xFF'::BLOB AS raw, '2024-01-01 00:00:00.123'::TIMESTAMP_MS AS t FROM range(1, 3) r(i)) TO"""
            + " "
            + file);
    String schema =
        "SELECT concat_ws(' ', name, type, converted_type, scale, precision) FROM parquet_schema("
            + file
            + ")";
    List<String> types = sql(schema);
    run("a.parquet", "id,d,s.b|2,2.25,\"[2,3]\"|3,4,", UPSERT);
    assertThat(sql(schema)).isEqualTo(types);
    assertThat(
            sql(
                "SELECT concat_ws(' ', *COLUMNS(*)) FROM (SELECT COLUMNS(*)::VARCHAR FROM "
                    + file
                    + ")"))
        .containsExactly(
            "1 1.50 0.1 {'a': x, 'b': [1]} \\xFF 2024-01-01 00:00:00.123",
            "2 2.25 0.1 {'a': x, 'b': [2, 3]} \\xFF 2024-01-01 00:00:00.123",
            "3 4.00");
    for (String rows :
        List.of(
            "id|1.5",
            "id|3000000000",
            "d|1.234",
            "d|1000",
            "f|0.123456789012",
            "s.b|[1.5]",
            "s.b|no",
            "t|2024-01-01 00:00:00.1234")) {
      assertThatThrownBy(() -> run("a.parquet", rows, APPEND))
          .as(rows)
          .hasMessageContaining("cannot hold");
    }
    run("a.parquet", "id,day|4,2024-01-31", APPEND);
    assertThat(sql("SELECT typeof(day) || ' ' || id FROM " + file + " WHERE day IS NOT NULL"))
        .containsExactly("DATE 4");
  }

  private static List<String> sql(String query) throws SQLException {
    List<String> cells = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      if (statement.execute(query)) {
        try (ResultSet rows = statement.getResultSet()) {
          while (rows.next()) {
            cells.add(rows.getString(1));
          }
        }
      }
    }
    return cells;
  }

  private String after(String name, String old, String rows, String options) throws IOException {
    Files.writeString(folder.resolve(name), lines(old));
    run(name, rows, options);
    return Files.readString(folder.resolve(name)).replace('\n', '|');
  }

  private void run(String name, String rows, String options) throws IOException {
    Files.writeString(folder.resolve("new.csv"), lines(rows + "|"));
    String steps =
        "steps:\n  n: {read: new.csv, header_row: 1, separator: \",\"}\n  w: {write: %s, %s}\n"
            .formatted(name, options);
    Pipeline.load(Files.writeString(folder.resolve("p.yaml"), steps)).run();
  }

  private static String lines(String text) {
    return text.replace('|', '\n');
  }
}
