package dev.tenon.connector.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.format.csv.CsvCursor;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Source;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Lines that are no rows are found far from both ends of a file of several chunks. */
class LongReportTest extends FileFixture {
  private static final String HEADER = "day,payee,amount\n";
  private static final String ROW = "2024-01-05," + "x".repeat(986) + ",2\n";

  /** So many rows are longer than two chunks, so that one chunk has nothing but rows. */
  private static final int ROWS = 18_000;

  private TestRead withMiddle(String lines) {
    return csv(HEADER + ROW.repeat(ROWS / 2) + lines + ROW.repeat(ROWS / 2));
  }

  @Test
  void aDoubtfulLineStopsTheRead() {
    String place = "a.csv:" + (ROWS / 2 + 2);
    assertThat(refusal(withMiddle("Subtotal,," + ROWS + "\n"))).contains(place, "totals: drop");
    assertThat(refusal(withMiddle("South,,\n"))).contains(place, "captions: drop");
    assertThat(refusal(withMiddle("\nshop,town,staff\n")))
        .contains("a.csv:" + (ROWS / 2 + 3), "second table");
  }

  @Test
  void linesThatArePassedOverAreListed() {
    Source source = open(withMiddle("Subtotal,," + ROWS + "\n" + HEADER).with("totals", "drop"));
    assertThat(lastCells(source)).isEqualTo(Map.of("2", ROWS));
    assertThat(source.skippedLines())
        .containsExactly(
            List.of("a.csv", String.valueOf(ROWS / 2 + 2), "total", "Subtotal,," + ROWS),
            List.of("a.csv", String.valueOf(ROWS / 2 + 3), "repeated header", HEADER.strip()));
  }

  @Test
  void aCaptionHoldsUntilTheNextWhateverChunksLieBetween() {
    String text =
        HEADER
            + "North,,\n"
            + ROW.repeat(ROWS)
            + "South,,\n"
            + ROW.repeat(ROWS / 2)
            + "East,,\n"
            + ROW;
    assertThat(lastCells(open(csv(text).with("captions", "column"))))
        .isEqualTo(Map.of("North", ROWS, "South", ROWS / 2, "East", 1));
  }

  /** How many rows have each value in the last column. */
  private static Map<String, Integer> lastCells(Source source) {
    Map<String, Integer> counts = new TreeMap<>();
    for (CleanCsv part : source.parts()) {
      int last = part.fields().get(part.fields().size() - 1);
      for (CsvCursor.Range range : CsvCursor.ranges(part)) {
        try (CsvCursor cursor = new CsvCursor(part, range)) {
          while (cursor.next()) {
            counts.merge(cursor.text(last), 1, Integer::sum);
          }
        }
      }
    }
    return counts;
  }
}
