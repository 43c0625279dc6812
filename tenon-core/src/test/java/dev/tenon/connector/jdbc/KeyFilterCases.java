package dev.tenon.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.ledger.Ledger;
import dev.tenon.ledger.StepAccount;
import dev.tenon.ledger.Summary;
import dev.tenon.run.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

abstract class KeyFilterCases extends DatabaseCases {
  static final String NOTE = "had to be fetched";
  static final String JOIN = "j: {join: [few, big], on: n}";

  KeyFilterCases(TestDatabase.Product product) {
    super(product);
  }

  @BeforeEach
  void fill() throws Exception {
    db.execute(
        "CREATE TABLE big (id int PRIMARY KEY, n int, code varchar(9), day date)",
        "INSERT INTO big SELECT n, nullif(n % 60000, 0), concat('k', n), '2024-01-31' FROM "
            + db.numbers(KeyFilter.FEWEST_ROWS),
        "UPDATE big SET code = 'K7' WHERE id = 8",
        "CREATE INDEX by_n ON big (n)",
        "CREATE INDEX by_code ON big (code)");
    db.file("few.csv", "n,code\n007,k7\n,\n59999,K9\n-1,k59999\n99999999999,k1\n");
  }

  Pipeline pipeline(String read, String... steps) {
    List<String> all =
        new ArrayList<>(List.of("big: {read: " + read + "}", "few: {read: few.csv}"));
    all.addAll(List.of(steps));
    all.add("out: {write: out.csv}");
    return db.pipeline(all.toArray(String[]::new));
  }

  /** A query is never filtered, so it gives the result to compare with. */
  void assertSameAsUnfiltered(boolean filtered, String... steps) throws IOException {
    Path out = db.folder.resolve("out.csv");
    Ledger expected = pipeline("table:db, query: SELECT * FROM big ORDER BY id", steps).run();
    String rows = Files.readString(out);

    Ledger actual = pipeline("table:db/big", steps).run();

    assertThat(Files.readString(out)).isEqualTo(rows).hasSizeGreaterThan(rows.indexOf('\n') + 1);
    assertThat(accounts(actual)).isEqualTo(accounts(expected));
    assertThat(Summary.of(actual).contains(NOTE)).as(Summary.of(actual)).isEqualTo(filtered);
  }

  private static Map<String, Object> accounts(Ledger ledger) {
    return ledger.steps().stream()
        .collect(Collectors.toMap(StepAccount::name, step -> List.of(step.rows(), step.inputs())));
  }

  @Test
  void aFewKeysFetchOnlyTheirRows() throws Exception {
    assertSameAsUnfiltered(true, JOIN);
    assertSameAsUnfiltered(
        true, "some: {filter: code != 'K9'}", "j: {join: [big, some], on: n, how: inner}");
    assertSameAsUnfiltered(true, "j: {join: [few, big], on: code, match: exact}");
    assertSameAsUnfiltered(
        true, "j: {lookup: big, on: [code, n], columns: {id: last(id), rows: count()}}");
    assertRefused(
        pipeline("table:db/big", "j: {join: [few, big], on: n, expect: many-to-one}")::run,
        "big has 2 rows for the key");
  }

  @Test
  void allAreFetchedWhereTheDatabaseWouldMatchDifferently() throws Exception {
    assertSameAsUnfiltered(false, "j: {join: [few, big], on: code, match: loose}");
    db.file("few.csv", "n\n7.0\n");
    assertSameAsUnfiltered(false, JOIN);
  }
}
