package dev.tenon.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tenon.ledger.Explanation;
import dev.tenon.ledger.ExplanationText;
import dev.tenon.ledger.InputAccount;
import dev.tenon.ledger.Ledger;
import dev.tenon.ledger.StepAccount;
import dev.tenon.run.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Holds the ledger and {@code why} against the files that random pipelines read and wrote. For a
 * longer search, give {@code -Dseeds=1000}.
 */
@Execution(ExecutionMode.CONCURRENT)
class WhyTest {
  @TempDir Path scratch;

  @TestFactory
  Stream<DynamicTest> explainsRandomPipelines() {
    return IntStream.range(0, Integer.getInteger("seeds", 30))
        .mapToObj(seed -> dynamicTest("seed " + seed, () -> check(seed)));
  }

  private void check(int seed) throws IOException {
    Dice dice = new Dice(seed);
    Chain chain = new Chain(dice);
    Path folder = Files.createTempDirectory(scratch, "chain");
    Pipeline pipeline = chain.build(folder);
    try {
      Ledger ledger = pipeline.run(folder.resolve("report.html"));
      Map<String, Sheet> written = new LinkedHashMap<>(chain.sources);
      for (String table : chain.tables) {
        written.put(table, read(folder.resolve("out/" + table + ".csv")));
      }
      ledger.steps().forEach(step -> checkAccount(step, ledger, written));
      Sheet result = written.get(chain.last());
      dice.shuffled(result.rows()).stream()
          .limit(2)
          .forEach(row -> checkRow(pipeline.why(chain.last(), row, List.of()), row, chain));
      for (String source : chain.upstream) {
        String column = source + "_row";
        dice.shuffled(Sheet.column(chain.sources.get(source).rows(), column)).stream()
            .filter(name -> !holds(result, name))
            .limit(2)
            .map(name -> pipeline.why(chain.last(), Map.of(column, name), List.of()))
            .forEach(why -> checkMissing(why, chain, written));
      }
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("seed " + seed + "\n" + pipeline.yaml() + e, e);
    }
  }

  private static void checkAccount(StepAccount step, Ledger ledger, Map<String, Sheet> written) {
    if (written.containsKey(step.name())) {
      assertThat(step.rows()).isEqualTo(written.get(step.name()).rows().size());
    }
    for (InputAccount input : step.inputs()) {
      List<Long> fates =
          List.of(input.matched(), input.unmatched(), input.blankKey(), input.duplicates());
      assertThat(fates).allMatch(rows -> rows >= 0);
      assertThat(fates.stream().mapToLong(Long::longValue).sum())
          .as("%s in %s", input, step.name())
          .isEqualTo(
              written.containsKey(input.from())
                  ? written.get(input.from()).rows().size()
                  : ledger.step(input.from()).rows());
    }
  }

  private static void checkRow(Explanation why, Map<String, String> row, Chain chain) {
    String text = ExplanationText.of(why);
    assertThat(why.found()).as(text).isTrue();
    for (List<Explanation.Cell> cells : why.rows()) {
      assertThat(cells).as(text).hasSameSizeAs(row.keySet());
      for (Explanation.Cell cell : cells) {
        assertThat(cell.value()).as(text).isEqualTo(row.get(cell.column()));
        // These two are never computed, so they always have a source.
        if (cell.column().matches("word.*|._row") && !cell.value().isEmpty()) {
          assertThat(cell.place()).as("%s of\n%s", cell.column(), text).isNotNull();
        }
        checkSources(cell, chain, text);
      }
    }
  }

  private static void checkSources(Explanation.Cell cell, Chain chain, String text) {
    String place = cell.place();
    if (place != null) {
      String column = cell.column().replaceFirst("^(at|amount|word)_.*", "$1");
      assertThat(plain(rowAt(place, chain).get(column)))
          .as("%s at %s in\n%s", column, place, text)
          .isEqualTo(plain(cell.value()));
    }
    Explanation.Making making = cell.making();
    if (making != null) {
      making.from().forEach(part -> checkSources(part, chain, text));
    }
  }

  /** A row is dropped, or goes into another that does not show its name. */
  private static void checkMissing(Explanation why, Chain chain, Map<String, Sheet> written) {
    String text = ExplanationText.of(why);
    String name = List.copyOf(why.where().values()).get(0);
    assertThat(why.found()).as(text).isFalse();
    assertThat(why.losses().size() + why.rows().size()).as(text).isPositive();
    if (chain.foldsRows) {
      return;
    }
    assertThat(why.rows()).as(text).isEmpty();
    assertThat(why.losses())
        .as(text)
        .allMatch(loss -> rowAt(String.valueOf(loss.place()), chain).containsValue(name));
    int gone = chain.tables.size();
    while (gone > 0 && !holds(written.get(chain.tables.get(gone - 1)), name)) {
      gone--;
    }
    String dropper =
        gone == 0
            ? chain.firstUses.get(name.substring(0, 1))
            : chain.tables.get(gone).replaceFirst("\\..*", "");
    assertThat(why.losses()).as(text).extracting(Explanation.Loss::step).contains(dropper);
  }

  private static Map<String, String> rowAt(String place, Chain chain) {
    String[] parts = place.split("\\.csv:", -1);
    return chain.sources.get(parts[0]).rows().get(Integer.parseInt(parts[1]) - 2);
  }

  /** A date beside timestamps is written as one. */
  private static String plain(String cell) {
    return cell.replace(" 00:00:00", "");
  }

  private static boolean holds(Sheet sheet, String value) {
    return sheet.rows().stream().anyMatch(row -> row.containsValue(value));
  }

  private static Sheet read(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    List<String> columns = List.of(lines.get(0).split(",", -1));
    List<Map<String, String>> rows = new ArrayList<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] cells = line.split(",", -1);
      Map<String, String> row = new LinkedHashMap<>();
      columns.forEach(column -> row.put(column, cells[row.size()]));
      rows.add(row);
    }
    return new Sheet(columns, rows);
  }
}
