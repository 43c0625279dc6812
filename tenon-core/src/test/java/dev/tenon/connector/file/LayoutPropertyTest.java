package dev.tenon.connector.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.format.csv.CsvCursor;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Source;
import dev.tenon.problem.TenonException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** However a table is laid out, a read gives that table, or stops with fixes that lead to it. */
class LayoutPropertyTest extends FileFixture {
  private static final int SEEDS = Integer.getInteger("layout.seeds", 300);
  private static final int MOST_FIXES = 3;

  @Test
  void aReportGivesItsTableOrStops() {
    List<String> faults = new ArrayList<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      RandomReport report = new RandomReport(seed);
      String text = report.text();
      for (TestRead read : List.of(csv(text), file("a.xlsx", report.workbook()))) {
        String fault = fault(read, report.table());
        if (!fault.isEmpty()) {
          faults.add("seed %d, %s: %s\n%s".formatted(seed, read.location(), fault, text));
        }
      }
    }
    assertThat(faults).isEmpty();
  }

  /** Empty if the read keeps the rule. */
  private String fault(TestRead read, List<List<String>> table) {
    try {
      List<List<String>> found = cells(read);
      return found.equals(table) ? "" : "another table: " + found;
    } catch (TenonException stop) {
      return leadsTo(table, read, MOST_FIXES) ? "" : "no fix gives the table: " + stop.getMessage();
    }
  }

  private boolean leadsTo(List<List<String>> table, TestRead read, int fixesLeft) {
    try {
      return cells(read).equals(table);
    } catch (TenonException stop) {
      return fixesLeft > 0
          && stop.problems().get(0).fixes().stream()
              .anyMatch(fix -> leadsTo(table, read.with(fix), fixesLeft - 1));
    }
  }

  /** A decimal comma stays in the text until the engine loads it. */
  private static String pointed(String cell) {
    return cell.replaceAll("(\\d),(\\d)", "$1.$2");
  }

  /** The names and the rows, without the engine, which would take most of the time. */
  private List<List<String>> cells(TestRead read) {
    Source source = open(read);
    List<List<String>> cells = new ArrayList<>(List.of(names(source)));
    for (CleanCsv part : source.parts()) {
      for (CsvCursor.Range range : CsvCursor.ranges(part)) {
        try (CsvCursor cursor = new CsvCursor(part, range)) {
          while (cursor.next()) {
            cells.add(
                part.fields().stream().map(at -> at < 0 ? "" : pointed(cursor.text(at))).toList());
          }
        }
      }
    }
    return cells;
  }
}
