package dev.tenon.connector.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.plan.Source;
import dev.tenon.value.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading JSON and Parquet. */
class TypedFormatsTest extends FileFixture {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"id\": 1, \"at\": null}\n\n{\"at\": {\"x\": 1.10, \"y\": {\"z\": [1.0, {\"a\": \"é\"}]}}, \"id\": 2}",
        "\ufeff[\r\n {\"id\": 1},\r\n {\"id\": 2, \"at\": {\"x\": 1.10, \"y\": {\"z\": [1.0, {\"a\": \"\\u00e9\"}]}}}\r\n]"
      })
  void nestedObjectsBecomeColumnsAndListsStayJson(String json) {
    TestRead read = file("a.json", json);
    assertThat(table(read)).containsExactly("id|at.x|at.y.z", "1||", "2|1.10|[1.0,{\"a\":\"é\"}]");
    assertThat(open(read).place(1, 0)).isEqualTo("a.json:3");
  }

  @Test
  void stringsStayTextButForDates() {
    TestRead read =
        file(
            "a.jsonl",
            """
            {"code": "12", "word": "true", "day": "2024-01-31", "other": "31/01/2024", "n": 1e400, "ok": true}
            {"code": "7", "word": "false", "day": "2024-01-31T09:05", "other": "", "n": NaN, "ok": null}
            {}
            """);
    Source source = open(read);
    assertThat(kinds(source))
        .containsExactly(
            Kind.CODE, Kind.TEXT, Kind.TIMESTAMP, Kind.DATE, Kind.NUMBER, Kind.BOOLEAN);
    assertThat(table(read)).endsWith("7|false|2024-01-31 09:05:00|||", "|||||");
    assertThat(rows(source).get(0).get(3)).isEqualTo("2024-01-31");
  }

  @Test
  void badJsonIsNamedByItsLine() {
    assertThat(refusal(file("a.jsonl", "{\"a\": 1}\n{\"a\": 2,}\n")))
        .contains("a.jsonl:2", "not valid JSON");
    assertThat(refusal(file("a.json", "[{\"a\": 1},\n{\"a\": 2}")))
        .contains("a.json:2", "not valid JSON");
    assertThat(refusal(file("a.json", "[[1, 2]]"))).contains("must be an object");
    assertThat(refusal(file("a.json", "[]"))).contains("empty");
    assertThat(refusal(file("a.jsonl", "{\"a\": 1, \"a\": 2}"))).contains("\"a\" twice");
    assertThat(refusal(file("a.jsonl", "{\"a\":".repeat(5000)))).contains("100 levels");
    assertThat(
            refusal(
                file(
                    "a.jsonl",
                    new byte[] {'{', '"', 'a', '"', ':', '"', (byte) 0xe9, 'x', '"', '}'})))
        .contains("encoding:");
  }

  @Test
  void aWrapperAroundTheRowsIsNotTakenForOneRow() {
    assertThat(table(file("a.json", "{\"count\": 2, \"data\": [{\"a\": 1}, {\"a\": 2}]}")))
        .containsExactly("a", "1", "2");
  }

  private TestRead parquet(String name, String query) {
    TestRead read = file(name, "");
    engine()
        .query(
            "testing",
            "COPY (" + query + ") TO " + DuckDb.literal(folder.resolve(name).toString()));
    return read;
  }

  @Test
  void parquetKeepsItsOwnTypes() {
    TestRead read =
        parquet(
            "b=9/g[1].parquet",
            """
            SELECT 1 AS b, 0.50::DECIMAL(2, 2) AS price, 3::DOUBLE AS whole, 0.1::FLOAT AS part, '12' AS code,
              '2024-01-31' AS word, DATE '2024-01-31' AS day, TIMESTAMP '2024-01-31 09:05:00.25' AS "at",
              TIMESTAMPTZ '2024-01-31 09:05:00+01' AS instant, {'x': true, 'y''s': {'z': [1, 2]}} AS s""");
    assertThat(table(read))
        .containsExactly(
            "b|price|whole|part|code|word|day|at|instant|s.x|s.y's.z",
            "1|0.50|3|0.1|12|2024-01-31|2024-01-31|2024-01-31 09:05:00.25|2024-01-31 08:05:00+00|true|[1,2]");
    assertThat(kinds(open(read)))
        .containsExactly(
            Kind.NUMBER,
            Kind.NUMBER,
            Kind.NUMBER,
            Kind.NUMBER,
            Kind.CODE,
            Kind.TEXT,
            Kind.DATE,
            Kind.TIMESTAMP,
            Kind.INSTANT,
            Kind.BOOLEAN,
            Kind.TEXT);
  }

  @Test
  void wideDecimalsOldTimestampsAndBareTextAreReadWhole() throws IOException {
    byte[] bytes = Files.readAllBytes(Path.of("src/test/parquet/rare-types.parquet"));
    String time = "2020-06-28 22:17:33.123456789";
    String fraction = ".07" + "0".repeat(36);
    assertThat(rows(open(file("a.parquet", bytes))))
        .containsExactly(
            List.of(
                time,
                "9999-12-31 00:00:00",
                "[\"" + time + "\"]",
                "é\"",
                "-12345678901234567890123456789012345678" + fraction,
                "1.50"),
            List.of("", "0001-01-01 00:00:00", "", "\\xFF", "0" + fraction, ""),
            List.of("1969-12-31 23:59:59.999999999", "", "[]", "", "", ""));
  }

  @Test
  void aRowOfBlanksInParquetIsStillARow() {
    Source source = open(parquet("a.parquet", "SELECT unnest([NULL, 'nan'::DOUBLE, 2.5]) AS n"));
    assertThat(rows(source)).containsExactly(List.of(""), List.of(""), List.of("2.5"));
    assertThat(source.placeOf("2.5", 0)).contains("a.parquet:row 3");
  }

  @Test
  void whatIsNotParquetIsNamed() {
    TestRead text = file("a.parquet", "id,name\n1,Ann and Bob\n");
    assertThat(table(text)).containsExactly("id|name", "1|Ann and Bob");
    assertThat(refusal(text.with("format", "parquet"))).contains("a.parquet", "Parquet");
    assertThat(refusal(file("b.parquet", ""))).contains("b.parquet", "Parquet");
  }
}
