package dev.tenon.connector.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.format.csv.CsvCursor;
import dev.tenon.format.grid.ReadLimits;
import dev.tenon.plan.Source;
import dev.tenon.value.Kind;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Files that are read in several stretches side by side, and files past the limits. */
class LargeFileTest extends FileFixture {
  private static final int ROWS = 12_000;
  private static final String FILLER = "x".repeat(1000);

  private TestRead large(IntFunction<String> row) {
    return csv(
        IntStream.range(0, ROWS)
            .mapToObj(row)
            .collect(Collectors.joining("\n", "id,note,n\n", "\n")));
  }

  @Test
  void aStretchThatStartsWithinQuotesIsReadAgain() {
    String note = "1,looks like a row,2\n".repeat(50);
    Source source =
        open(large(row -> row + ",\"" + note + "\"," + (row == ROWS - 2 ? "soon" : "1")));
    assertThat(CsvCursor.ranges(source.parts().get(0))).hasSizeGreaterThan(2);
    assertThat(source.parts().get(0).copy()).isFalse();
    assertThat(rows(source)).hasSize(ROWS).allMatch(row -> row.get(1).equals(note));
    String place = "a.csv:" + (2 + 51 * (ROWS - 2));
    assertThat(type(source, 2).doubt().reason()).contains(place + " holds \"soon\"");
    assertThat(source.placeOf("soon", 2)).contains(place);
    for (int row = ROWS - 1; row >= 0; row--) {
      assertThat(source.place(row, 0)).isEqualTo("a.csv:" + (2 + 51 * row));
    }
  }

  @Test
  void eachRowKeepsItsLineAmongEmptyOnes() {
    Source source = open(large(row -> row + "," + FILLER + (row % 100 == 99 ? ",1\n" : ",1")));
    for (int row = 0; row < ROWS; row++) {
      assertThat(source.place(row, 1)).isEqualTo("a.csv:" + (2 + row + row / 100));
    }
  }

  @Test
  void theFirstFaultIsNamedHoweverLateItComes() {
    TestRead read =
        large(row -> row + "," + FILLER + (row == 7000 || row == 11_000 ? ",1,2" : ",1"));
    assertThat(refusal(read)).startsWith("a.csv:7002:");
  }

  @Test
  void oneLateCellChangesTheTypeAndTheCopyKeepsTheOrder() {
    Source source =
        open(large(row -> row + "," + FILLER + (row == ROWS - 1 ? ",\"1,234.50\"" : ",NA")));
    assertThat(kinds(source)).containsExactly(Kind.NUMBER, Kind.TEXT, Kind.NUMBER);
    List<List<String>> rows = rows(source);
    assertThat(rows.stream().map(row -> Integer.valueOf(row.get(0)))).isSorted().hasSize(ROWS);
    assertThat(rows.get(ROWS - 1).get(2)).isEqualTo("1234.50");
    assertThat(source.notes())
        .containsExactly("11,999 cells such as NA read as blank", "1 number respelled plainly");
  }

  @Test
  void aCancelledRunStopsReading() {
    TestRead read = large(row -> row + "," + FILLER + ",1");
    workspace.cancel();
    assertThatThrownBy(() -> open(read)).isInstanceOf(CancellationException.class);
  }

  @Test
  void aLongCellIsReadAndOnePastTheLimitIsRefused() {
    String cell = "é".repeat(1 << 20);
    assertThat(rows(open(csv("id,note\n1," + cell + "\n"))).get(0).get(1).equals(cell)).isTrue();
    String tooLong = "x".repeat(ReadLimits.ROW_BYTES + (1 << 20));
    assertThat(refusal(csv("id,note\n1,a\n2," + tooLong + "\n"))).contains("a.csv:3", "16 MB");
    assertThat(refusal(csv("id,note\n1,\"a\n2," + tooLong + "\n"))).contains("a.csv:2", "quote");
    assertThat(refusal(file("a.jsonl", "{\"a\": \"" + tooLong + "\"}")))
        .contains("a.jsonl:1", "16 MB");
  }

  @Test
  void columnsUpToTheLimitAreRead() {
    assertThat(open(csv("a,".repeat(ReadLimits.COLUMNS - 1) + "a\n")).columns())
        .hasSize(ReadLimits.COLUMNS);
    assertThat(refusal(csv("a,".repeat(ReadLimits.COLUMNS) + "a\n"))).contains("16,384 columns");
    String keys =
        IntStream.rangeClosed(0, ReadLimits.COLUMNS)
            .mapToObj(key -> "\"k" + key + "\": 1")
            .collect(Collectors.joining(", ", "{", "}"));
    assertThat(refusal(file("a.jsonl", keys))).contains("16,384 columns");
  }
}
