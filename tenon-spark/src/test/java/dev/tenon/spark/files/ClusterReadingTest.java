package dev.tenon.spark.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tenon.connector.file.FileSources;
import dev.tenon.connector.file.cluster.DistributedSource;
import dev.tenon.engine.Cluster;
import dev.tenon.engine.Workspace;
import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.option.LayoutOptions;
import dev.tenon.option.MissingColumns;
import dev.tenon.option.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.problem.TenonException;
import dev.tenon.spark.SparkConnection;
import dev.tenon.value.Column;
import dev.tenon.value.DeclaredType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What the cluster reads must be what the embedded engine does, down to the places of cells. */
@ExtendWith(TinyStretches.class)
class ClusterReadingTest {
  private static final int ROWS = 90;

  @TempDir Path folder;

  private final Workspace here = new Workspace(1, null, (activity, done) -> {});
  private final Workspace there =
      new Workspace(1, null, (activity, done) -> {})
          .on(new Cluster.Address(System.getenv("TENON_ENGINE"), null));

  @AfterEach
  void close() {
    here.close();
    there.close();
  }

  @Test
  void linesWithinQuotesMayLieAcrossTheCuts() throws IOException {
    write(
        "a.csv",
        "\uFEFFid,text,day\r\n"
            + lines(row -> row + ",\"one\n" + row + ",\"\"two\"\",x\n3,é,\",2024-01-31\r"));
    assertSame(ReadOptions.of("a.csv"), ROWS);
  }

  @Test
  void aMessyFileIsTidiedAndItsTotalsAreFound() throws IOException {
    write(
        "a.csv",
        "Sales report\n\nname;amount;day;name\n"
            + lines(
                row ->
                    row % 10 == 3
                        ? "\n'=SUM(A1);NA"
                        : " n" + row + ";1.000,50;" + (row % 28 + 1) + "/02/2024;x")
            + "Total;81.040,50;;\n"
            + "\n".repeat(900));
    assertSameFault(ReadOptions.of("a.csv"), "a.csv:103: the last row");
    Source source = assertSame(options("a.csv", true, false), ROWS);
    assertThat(String.join("; ", source.notes()))
        .contains("totals row dropped", "81 dates respelled", "9 short rows", "9 apostrophes");
  }

  @Test
  void captionsHoldAcrossTheCutsAndAreListed() throws IOException {
    write(
        "a.csv",
        "Sales\nday,n\n"
            + lines(row -> (row % 60 == 0 ? "Shop " + row + ",\n" : "") + "2024-01-31," + row));
    assertSameFault(ReadOptions.of("a.csv"), "a.csv:3: \"Shop 0\" stands alone");
    ReadOptions options = ReadOptions.of("a.csv").with("captions", LayoutOptions.Captions.COLUMN);
    assertThat(assertSame(options, ROWS).skippedLines())
        .containsExactly(
            List.of("a.csv", "1", "title", "Sales"),
            List.of("a.csv", "3", "caption", "Shop 0"),
            List.of("a.csv", "64", "caption", "Shop 60"));
  }

  @Test
  void notesBelowTheTableMayLieAcrossTheCuts() throws IOException {
    write(
        "a.csv",
        "town,n\n"
            + lines(row -> "some town," + row)
            + "\n".repeat(900)
            + "Source: the office of statistics,\n".repeat(40));
    assertThat(assertSame(ReadOptions.of("a.csv"), ROWS).notes().toString()).contains("40 notes");
  }

  @Test
  void theFirstFaultIsReportedWithItsLine() throws IOException {
    write("wide.csv", "a,b\n" + lines(row -> "\"two\nlines\",1" + (row >= 70 ? ",2" : "")));
    assertSameFault(ReadOptions.of("wide.csv"), "wide.csv:142: the row has 3 cells");
    write("open.csv", "a,b\n" + lines(row -> row == 80 ? "\"open,1" : "some text,12345"));
    assertSameFault(ReadOptions.of("open.csv"), "open.csv:82: a quote opens");
    write("cell.csv", "a,b\n" + lines(row -> "some text," + (row >= 77 ? "soon" : "12345")));
    assertSameFault(
        ReadOptions.of("cell.csv").withType(List.of("b"), DeclaredType.NUMBER),
        "cell.csv:79: \"soon\"");
    write("bad.jsonl", lines(row -> "{\"some key\": " + (row >= 60 ? "oops" : "12345") + "}"));
    assertSameFault(ReadOptions.of("bad.jsonl"), "bad.jsonl:61: this is not valid JSON");
  }

  @Test
  void aDoubtCitesItsCell() throws IOException {
    write("a.tsv", "a\tb\n" + lines(row -> "some text\t" + (row == 66 ? "soon" : "2024-01-31")));
    assertThat(assertSame(ReadOptions.of("a.tsv"), ROWS).notes().toString()).contains("a.tsv:68");
  }

  @Test
  void theKeysOfJsonLinesComeInTheOrderThatTheyAreMet() throws IOException {
    write(
        "a.jsonl",
        lines(
            row ->
                row < 40
                    ? "{\"id\": " + row + ", \"who\": null, \"tags\": [1, \"a\"]}"
                    : "{\"late\": \"1.50\", \"who\": {\"name\": \"é\"}, \"id\": " + row + "}\r"));
    assertThat(assertSame(ReadOptions.of("a.jsonl"), ROWS).columns())
        .map(Column::name)
        .containsExactly("id", "tags", "late", "who.name");
    write(
        "tall.jsonl", lines(row -> row < 50 ? "{\"the id\": 123456}" : "{\n\"b\":\n{\"c\": 1}\n}"));
    assertSame(ReadOptions.of("tall.jsonl"), ROWS);
  }

  @Test
  void aPatternLinesUpFilesOfEachFormatAtAPathOrAnAddress() throws IOException {
    write("in/2.csv", "id,day\n" + lines(row -> row + ",31/01/2024"));
    write("in/10.json", "[{\"day\": \"2024-02-01\", \"more\": true}]");
    write("in/empty.csv", "id,day\n");
    write("in/.hidden.csv", "x\n1\n");
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("in/3.csv.gz")))) {
      out.write(("ID\n" + lines(row -> "\"" + row + "\"")).getBytes(UTF_8));
    }
    Source local = assertSame(options("in/*", null, true), 2 * ROWS + 1);

    String uri = "file://" + folder + "/";
    Source remote = onCluster(options(uri + "**/in/*", null, true));
    assertThat(remote.columns())
        .map(Column::name)
        .containsExactly("id", "day", "more", "DATA_SOURCE");
    assertThat(remote.notes()).isEqualTo(local.notes());
    assertThat(remote.place(ROWS + 5, 0)).isEqualTo(uri + "in/3.csv.gz:7");
    assertThat(cellsOnCluster(remote).get(2 * ROWS))
        .containsExactly("", "2024-02-01", "true", "in/10.json");
    assertThat(fault(() -> onCluster(ReadOptions.of(uri + "in/22.csv"))))
        .contains("there is no file", "did you mean " + uri + "in/2.csv?");
    assertThat(fault(() -> onCluster(ReadOptions.of("nowhere://a/b.csv"))))
        .contains("cannot read nowhere://a/b.csv");
  }

  @Test
  void eachOfParquetsTypesIsSpelledAlike() throws IOException {
    try (DuckDb engine = new DuckDb(here)) {
      engine.query(
          "",
          """
          COPY (SELECT i, i %% 2 = 0 AS flag, (i %% 100)::TINYINT AS tiny,
            (4294967295 - i)::UINTEGER AS u32, (18446744073709551615 - i)::UBIGINT AS u64,
            (i - 7) * pow(10, i %% 50 - 25) AS d, (i / 7)::FLOAT AS f, (i * 1e12)::FLOAT AS wide_f,
            ['nan', 'inf', '-inf', '-0.0', '1e23', '2e-3', NULL][i %% 7 + 1]::DOUBLE AS odd,
            (i / 8 - 1)::DECIMAL(6, 3) AS d6, (i / 8)::DECIMAL(18, 4) AS d18,
            (-i * 1e20)::DECIMAL(38, 5) AS d38, i::DECIMAL(9, 0) AS d0,
            DATE '1960-01-01' + (i * 50)::INT AS day, DATE '0001-01-01' - i::INT AS ancient,
            TIMESTAMP '1969-12-31 23:59:00' + to_milliseconds(i * 250) AS ts,
            make_timestamp_ns(i * 1234567 - 99999999) AS ns,
            (TIMESTAMP '2024-01-01' + to_milliseconds(i))::TIMESTAMP_MS AS ms,
            TIMESTAMPTZ '2024-01-01 00:00:00+02' + to_microseconds(i) AS tz,
            TIME '09:00' + to_milliseconds(i * 10) AS clock,
            to_months((i %% 26)::INT) + to_days((i %% 3)::INT) + to_milliseconds(i %% 5 * 40000500) AS span,
            md5(i::TEXT)::UUID AS uuid, ('a\\x00\\xFF\\x27' || i)::BLOB AS blob,
            ['é, "a"', '', NULL, ' 007 ', e'x\\ny'][i %% 5 + 1] AS text, i::TEXT AS digits,
            CASE WHEN i %% 4 > 0 THEN {'a': i, 'b': {'c': 'x'}, 'l': [i]} END AS struct,
            [NULL, [], [i, NULL]][i %% 3 + 1] AS list, [[e'a"\\n\\x01é']] AS lists,
            [{'d': (i - 7) * pow(10, i %% 50 - 25), 'f': (i / 7)::FLOAT, 'n': 1.50, 'w': 1.5::DECIMAL(20, 2),
              'day': DATE '2024-01-31', 'b': true}] AS structs,
            MAP {1: 'a', 2: NULL} AS map, '{"a": 1}'::JSON AS json, NULL AS nothing
          FROM range(5000) AS numbers(i)) TO '%s' (FORMAT parquet, ROW_GROUP_SIZE 2048)
          """
              .formatted(folder.resolve("a.parquet")));
    }
    assertSame(ReadOptions.of("a.parquet"), 5000);

    write("cut.parquet", "PAR1 and no more");
    assertThat(fault(() -> onCluster(ReadOptions.of("cut.parquet"))))
        .startsWith("cut.parquet: it is not a whole Parquet file");
  }

  @Test
  void wideDecimalsOldTimestampsAndBareTextAreReadWhole() throws IOException {
    Files.copy(
        Path.of("../tenon-core/src/test/parquet/rare-types.parquet"), folder.resolve("a.parquet"));
    Source source = onCluster(ReadOptions.of("a.parquet"));
    assertThat(source).isInstanceOf(DistributedSource.class);
    String time = "2020-06-28 22:17:33.123456789";
    String fraction = ".07" + "0".repeat(36);
    assertThat(cellsOnCluster(source))
        .map(
            row ->
                row.stream()
                    .map(cell -> Objects.toString(cell, ""))
                    .collect(Collectors.joining("|")))
        .containsExactly(
            "%1$s|9999-12-31 00:00:00|[\"%1$s\"]|é\"|-12345678901234567890123456789012345678%2$s|1.50"
                .formatted(time, fraction),
            "|0001-01-01 00:00:00||\\xFF|0" + fraction + "|",
            "1969-12-31 23:59:59.999999999||[]|||");
  }

  @Test
  void aFileThatOnlyTheClientSeesIsReadThere() throws IOException {
    // Each process has its own.
    Path own = Files.createTempFile(Path.of("/proc/self/cwd/target"), "own", ".csv");
    Files.writeString(own, "a\n1\n");
    Source source = onCluster(ReadOptions.of(own.toString()));
    assertThat(source).isNotInstanceOf(DistributedSource.class);
    assertThat(cellsOnCluster(source)).containsExactly(List.of("1"));
    Files.delete(own);
  }

  private Source assertSame(ReadOptions options, int rows) {
    Source expected = new FileSources(folder, here).openForRun(options);
    Source actual = onCluster(options);
    assertThat(actual).isInstanceOf(DistributedSource.class);
    assertThat(((DistributedSource) actual).pieces()).hasSizeGreaterThan(1);
    List<List<String>> cells = new ArrayList<>();
    LocalRows.forEach(expected, here, cells::add);
    List<List<String>> found = cellsOnCluster(actual);
    assertThat(found).hasSize(rows).hasSameSizeAs(cells);
    for (int row = 0; row < rows; row++) {
      assertThat(found.get(row)).containsExactlyElementsOf(cells.get(row));
    }
    assertThat(actual.columns()).containsExactlyElementsOf(expected.columns());
    assertThat(actual.notes()).isEqualTo(expected.notes());
    assertThat(actual.place(rows - 2, 1)).isEqualTo(expected.place(rows - 2, 1));
    String late = cells.get(rows - 9).get(0);
    assertThat(actual.placeOf(late, 0)).isEqualTo(expected.placeOf(late, 0));
    return actual;
  }

  private void assertSameFault(ReadOptions options, String start) {
    assertThat(fault(() -> onCluster(options)))
        .isEqualTo(fault(() -> new FileSources(folder, here).openForRun(options)))
        .startsWith(start);
  }

  private static String fault(Runnable work) {
    return catchThrowableOfType(TenonException.class, work::run).getMessage();
  }

  private Source onCluster(ReadOptions options) {
    return new FileSources(folder, there).openForRun(options);
  }

  private List<List<String>> cellsOnCluster(Source source) {
    try (SparkConnection link =
            new SparkConnection(new Cluster.Address(System.getenv("TENON_ENGINE"), null), here);
        ClusterTables tables = new ClusterTables(link, null, here)) {
      List<List<String>> cells = new ArrayList<>();
      for (var row : tables.rowsOf(source).collectAsList()) {
        assertThat(row.getLong(row.length() - 1)).isEqualTo(cells.size());
        cells.add(
            IntStream.range(0, row.length() - 1)
                .mapToObj(column -> Objects.toString(row.get(column), ""))
                .toList());
      }
      return cells;
    }
  }

  private static ReadOptions options(String location, Boolean dropTotals, boolean missingIsBlank) {
    return ReadOptions.of(location)
        .with(
            "totals",
            dropTotals == null
                ? null
                : dropTotals ? LayoutOptions.Totals.DROP : LayoutOptions.Totals.KEEP)
        .with("missing", missingIsBlank ? MissingColumns.BLANK : null);
  }

  private static String lines(IntFunction<String> line) {
    return IntStream.range(0, ROWS).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }
}
