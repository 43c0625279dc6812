package dev.tenon.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.connector.jdbc.TestDatabase.Product;
import dev.tenon.ledger.Ledger;
import dev.tenon.ledger.Summary;
import dev.tenon.run.Pipeline;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class SqliteTest {

  @Nested
  class Reading extends ReadingCases {
    Reading() {
      super(Product.SQLITE);
    }
  }

  @Nested
  class Appending extends AppendCases {
    Appending() {
      super(Product.SQLITE);
    }
  }

  @Nested
  class Incremental extends IncrementalCases {
    Incremental() {
      super(Product.SQLITE);
    }
  }

  @Nested
  class Writing extends WritingCases {
    Writing() {
      super(Product.SQLITE);
    }
  }

  @Nested
  class KeyFiltering extends KeyFilterCases {
    KeyFiltering() {
      super(Product.SQLITE);
    }

    @Test
    void allAreFetchedWhereTheOthersAreUsed() throws Exception {
      assertSameAsUnfiltered(false, "j: {join: [few, big], on: n, how: outer}");
      assertSameAsUnfiltered(false, "j: {join: [few, big], on: n, blank_keys: match}");
      assertSameAsUnfiltered(false, JOIN, "rest: {filter: id < 9, from: j.unmatched.big}");
      assertSameAsUnfiltered(false, JOIN, "all: {sql: SELECT count(*) AS n FROM BIG}");
      assertSameAsUnfiltered(false, JOIN, "all: {merge: {b: {from: big, key: id}}}");
      assertThat(
              Summary.of(
                  db.pipeline(
                          "few: {read: few.csv}",
                          "big: {read: table:db/big}",
                          "copy: {write: out.csv}",
                          JOIN)
                      .run()))
          .doesNotContain(NOTE);
      assertThat(Summary.of(pipeline("table:db/big", JOIN).run(db.folder.resolve("report.json"))))
          .doesNotContain(NOTE);
    }

    @Test
    void allAreFetchedWhereAnotherRowChangesAType() throws Exception {
      db.execute("UPDATE big SET day = 'soon' WHERE id = 5");
      assertRefused(pipeline("table:db/big", JOIN, "s: {sort: day}")::run, "soon");
    }

    @Test
    void ofTwoTablesOnlyOneIsFiltered() throws Exception {
      db.execute("CREATE TABLE few (n int PRIMARY KEY)", "INSERT INTO few VALUES (7)");
      Ledger ledger =
          db.pipeline(
                  "big: {read: table:db/big}",
                  "few: {read: table:db/few}",
                  "j: {join: [few, big], on: n, how: inner}")
              .run();
      assertThat(Summary.of(ledger)).contains("only the 2 rows whose n is in few", "100,001 rows");
    }
  }

  @Nested
  class Peculiarities extends DatabaseCases {
    Peculiarities() {
      super(Product.SQLITE);
    }

    private Pipeline beside(String... steps) {
      return Pipeline.of(
          "connections: {db: {url: 'jdbc:sqlite:data/new.db'}}\nsteps:\n  "
              + String.join("\n  ", steps),
          db.folder);
    }

    @Test
    void onlyASuccessfulWriteMakesTheFile() throws Exception {
      db.file("in.csv", "id,v\n1,a\n");
      Pipeline writing = beside("a: {read: in.csv}", "b: {write: table:db/t}");
      assertRefused(beside("a: {read: table:db/t}")::run, "no database file");
      assertThat(writing.validate()).isEmpty();
      assertThat(db.folder.resolve("data")).doesNotExist();

      assertRefused(
          beside("a: {read: in.csv}", "b: {write: table:db/t}", "c: {write: table:db/sqlite_t}")
              ::run,
          "reserved");
      assertThat(db.folder.resolve("data/new.db")).doesNotExist();

      writing.run();
      assertThat(db.folder.resolve("data/new.db")).isNotEmptyFile();
    }

    @Test
    void valuesThatDefyTheirColumnsTypeAreKept() throws Exception {
      db.execute(
          "CREATE TABLE t (n integer, flag boolean, untyped, day date)",
          "INSERT INTO t VALUES (1, 1, '1,234.50', '2024-01-01'), (2, 5, '007', 'soon'), ('many', 0, 1e300, NULL)");
      assertThat(db.read("table:db/t"))
          .isEqualTo(
              "n,flag,untyped,day\n1,1,\"1,234.50\",2024-01-01\n2,5,007,soon\nmany,0,1e+300,\n");
    }

    @Test
    void columnsWithNoTypeKeepWhatTheyAreGiven() throws Exception {
      db.execute("CREATE TABLE t (n, zip)");
      db.write("n,zip\n1,02134\n2.5,90210\n", "table:db/t, mode: append");
      assertThat(db.rows("SELECT typeof(n), typeof(zip) FROM t"))
          .containsExactly("integer|text", "real|text");
      assertThat(db.read("table:db/t")).isEqualTo("n,zip\n1,02134\n2.5,90210\n");
    }

    @Test
    void aTableCannotDropRowsThatClash() throws Exception {
      db.execute("CREATE TABLE t (id int UNIQUE ON CONFLICT IGNORE)");
      assertRefused(() -> db.write("id\n1\n1\n", "table:db/t"), "UNIQUE");
    }
  }
}
