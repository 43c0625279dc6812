package dev.tenon.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.ledger.RecordJson;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each fix that a stop offers is applied, and must let the pipeline run. */
class FixesTest {
  private static final Map<String, Object> SORT = Map.of("sort", "v");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          v~01/02/2024~03/04/2024 => date_format: dd/MM/yyyy | date_format: MM/dd/yyyy
          v~1/2/2024 10:30~3/4/2024 11:00 => date_format: dd/MM/yyyy | date_format: MM/dd/yyyy
          v~13.02.45~14.02.45 => date_format: {v: dd.MM.yy} | types: {v: text}
          v~1/13/45 9:30 PM~1/14/45 9:30 AM => date_format: {v: "MM/dd/yy h:mm a"} | types: {v: text}
          v~13-Feb-45~14-Feb-45 => date_format: {v: dd-MMM-yy} | types: {v: text}
          v~01.02.24~13.02.45 => date_format: {v: dd.MM.yy} | types: {v: text}
          v~1-2-24~1-13-24 => date_format: {v: MM-dd-yy} | types: {v: text}
          v~01 Feb 45~02 Feb 45 10:30 => date_format: {v: [dd MMM yy, "dd MMM yy H:mm"]} | types: {v: text}
          v~24-01-15~24-01-16~24-01-17 => date_format: {v: yy-MM-dd} | date_format: {v: dd-MM-yy} | types: {v: text}
          v~1~2~3~4~soon~-~tbc~soon~5 => blanks: [soon, "-", tbc] | types: {v: text}
          v~13/01/2024~01/13/2024 => types: {v: text}
          v~2024-01-01 10:00Z~2024-01-01 11:00 => zone: UTC
          k,v~a,"1,234"~b,"2,345" => decimal: "." | decimal: ","
          k,v~a,"1,5"~b,"2,5" => decimal: "," | types: {v: text}
          v~$5~$6 => types: {v: number} | types: {v: text}
          v~1~2~3~soon => blanks: [soon] | types: {v: text}
          v~1~2~3~4O => types: {v: text}
          k,v~York,1~Bath,2~Total,3 => totals: drop | totals: keep
          """)
  void aDoubtAboutAFileIsSettledOnItsRead(String lines, String fixes) throws IOException {
    write("a.csv", lines);
    assertSettledBy(fixes, Map.of(), SORT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          k~1~1 => k~1~1 => pair: once | expect: many-to-many
          k~N/A~x => k~N/A~y => blanks: [N/A] | match: loose | match: exact
          """)
  void aJoinsStopIsSettledOnTheJoin(String left, String right, String fixes) throws IOException {
    write("a.csv", left);
    write("b.csv", right);
    assertSettledBy(fixes, Map.of(), Map.of("join", List.of("a", "b"), "on", "k"));
  }

  @Test
  void aFormatForOneColumnKeepsThoseOfTheOthers() throws IOException {
    write("a.csv", "u,v~01/02/2024,13.02.45");
    assertSettledBy(
        "date_format: {'*': dd/MM/yyyy, v: dd.MM.yy} | types: {v: text}",
        Map.of("date_format", "dd/MM/yyyy"),
        SORT);
  }

  @Test
  void aColumnIsNotOfferedAsTextBesideNumbers() throws IOException {
    write("a.csv", "v~1~2~soon");
    write("b.csv", "v~3");
    assertSettledBy("blanks: [soon]", Map.of(), Map.of("union", List.of("a", "b")));
  }

  @Test
  void aTimeThatCameTwiceIsSettledOnItsRead() throws IOException {
    write("a.csv", "k~2024-10-27 02:30");
    write("b.csv", "k~2024-10-27T00:30:00Z");
    assertSettledBy(
        "clock_change: earlier | clock_change: later",
        Map.of("zone", "Europe/Berlin"),
        Map.of("join", List.of("a", "b"), "on", "k"));
  }

  @Test
  void columnsThatDifferMayBeLeftBlank() throws IOException {
    write("a.csv", "v~1");
    write("b.csv", "v,w~1,2");
    assertSettledBy("missing: blank", Map.of(), Map.of("union", List.of("a", "b")));
    assertSettledBy("missing: blank", Map.of("read", "*.csv"), SORT);
  }

  @Test
  void onlyALikelyEncodingIsOffered() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "v\ncafé\n", ISO_8859_1);
    assertSettledBy("encoding: windows-1252", Map.of(), SORT);
    Files.writeString(folder.resolve("a.csv"), "v\ncafé\n", UTF_16LE);
    assertSettledBy("encoding: utf-16le", Map.of(), SORT);
  }

  @Test
  void aTieBetweenSeparatorsOffersBoth() throws IOException {
    write("a.csv", "a;b,c~x;y,z");
    assertSettledBy("separator: \",\" | separator: \";\"", Map.of(), Map.of("write", "out.csv"));
  }

  @Test
  void eitherRowMayBeTheHeader() throws IOException {
    write("a.csv", "Stock,March~item,amount~tea,1~rum,2");
    assertSettledBy(
        "header_row: 1, first_row: 3 | header_row: [1, 2] | header_row: 2 | header_row: 1, first_row: 2",
        Map.of(),
        Map.of("write", "out.csv"));
  }

  @Test
  void aFixKeepsTheStepsEntriesAndParametersAsWritten() throws IOException {
    write("a.csv", "k,v~1,1~2,2~3,3~4,${x}~5,secret");
    assertSettledBy(
        "blanks: [\"${word}\", \"$${x}\"] | types: {k: text, v: text}",
        Map.of("blanks", "${word}", "types", Map.of("k", "text")),
        SORT);
  }

  @Test
  void aFixReplacesATypeThatDoesNotFit() throws IOException {
    write("a.csv", "v~2024-01-01 10:30");
    assertSettledBy("types: {v: timestamp}", Map.of("types", Map.of("V", "date")), SORT);
  }

  @Test
  void noFixOverwritesAParameter() throws IOException {
    write("a.csv", "v~1~x");
    List<Problem> problems = stops(Map.of("types", Map.of("v", "${kind}")), SORT, null);
    assertThat(problems).singleElement().satisfies(it -> assertThat(it.fixes()).isEmpty());
  }

  @Test
  void aWriteIsOfferedOnlyItsOwnOptions() throws IOException {
    write("a.csv", "v~tea");
    Map<String, Object> append = Map.of("write", "out.csv", "mode", "append");
    Files.writeString(folder.resolve("out.csv"), "v\ncafé\n", ISO_8859_1);
    assertThat(stops(Map.of(), append, null))
        .flatMap(Problem::fixes)
        .map(Fix::toString)
        .containsExactly("encoding: windows-1252");
    write("a.csv", "v,n~tea,3");
    write("out.csv", "v,n~cake,1~milk,2~Total,3");
    assertThat(stops(Map.of(), append, null))
        .singleElement()
        .satisfies(it -> assertThat(it.fixes()).isEmpty());
  }

  private void assertSettledBy(String fixes, Map<String, Object> read, Map<String, Object> last) {
    List<Problem> problems = stops(read, last, null);
    assertThat(problems).hasSize(1);
    assertThat(problems.get(0).step()).isIn("a", "last");
    assertThat(problems.get(0).fixes())
        .map(Fix::toString)
        .containsExactly(fixes.split(" \\| ", -1));
    for (Fix fix : problems.get(0).fixes()) {
      assertThat(stops(read, last, fix)).as("after %s", fix).isEmpty();
    }
  }

  /** Runs a read of a.csv, one of b.csv if the last step names it, and the last step. */
  private List<Problem> stops(
      Map<String, Object> read, Map<String, Object> last, @Nullable Fix fix) {
    Map<String, Object> first = new LinkedHashMap<>(Map.of("read", "a.csv"));
    first.putAll(read);
    Map<String, Map<String, Object>> steps = new LinkedHashMap<>();
    if (last.containsValue(List.of("a", "b"))) {
      steps.put("b", Map.of("read", "b.csv"));
    }
    steps.put("a", first);
    steps.put("last", new LinkedHashMap<>(last));
    if (fix != null) {
      Objects.requireNonNull(steps.get(fix.step())).putAll(fix.set());
    }
    String yaml = "params: {word: secret, kind: number}\nsteps: " + RecordJson.compact(steps);
    try {
      Pipeline.of(yaml, folder).run();
      return List.of();
    } catch (TenonException e) {
      return e.problems();
    }
  }

  /** A tilde stands for the end of a line. */
  private void write(String file, String lines) throws IOException {
    Files.writeString(folder.resolve(file), lines.replace('~', '\n') + "\n");
  }
}
