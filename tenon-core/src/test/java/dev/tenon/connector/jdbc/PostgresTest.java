package dev.tenon.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.connector.jdbc.TestDatabase.Product;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("servers")
class PostgresTest {

  @Nested
  class Reading extends ReadingCases {
    Reading() {
      super(Product.POSTGRES);
    }
  }

  @Nested
  class Incremental extends IncrementalCases {
    Incremental() {
      super(Product.POSTGRES);
    }
  }

  @Nested
  class Writing extends WritingCases {
    Writing() {
      super(Product.POSTGRES);
    }
  }

  @Nested
  class KeyFiltering extends KeyFilterCases {
    KeyFiltering() {
      super(Product.POSTGRES);
    }
  }

  @Nested
  class Peculiarities extends DatabaseCases {
    Peculiarities() {
      super(Product.POSTGRES);
    }

    @Test
    void itsOwnTypesGoThereAndBack() throws Exception {
      db.execute(
          "CREATE TYPE mood AS ENUM ('calm')",
          "CREATE TABLE t (id int GENERATED ALWAYS AS IDENTITY, j json, a int[], u uuid, m mood, i interval, cash money, f real, n numeric, b bit(2))",
          "INSERT INTO t VALUES (DEFAULT, '{\"k\": 1}', '{1,2}', gen_random_uuid(), 'calm', '1 day', 1234.5, 0.1, 1.500, '10')",
          "CREATE TABLE copy (LIKE t INCLUDING ALL)");
      for (String mode : List.of("upsert, key: id", "replace")) {
        db.pipeline("a: {read: table:db/t}", "b: {write: table:db/copy, mode: " + mode + "}").run();
        assertThat(db.rows("SELECT * FROM copy")).isEqualTo(db.rows("SELECT * FROM t"));
      }
      assertThat(db.read("table:db, query: \"SELECT cash, n FROM t WHERE j::jsonb ? $$k$$\""))
          .isEqualTo("cash,n\n1234.50,1.500\n");
    }

    @Test
    void aNameMayHaveASchemaButIsNeverCut() throws Exception {
      String schema = TableName.unused();
      db.execute("CREATE SCHEMA " + schema);
      db.write("id\n1\n", "table:db/" + schema + ".t");
      assertThat(db.rows("SELECT * FROM " + schema + ".t")).containsExactly("1");
      assertThat(db.read("table:db/" + schema + ".t")).isEqualTo("id\n1\n");
      assertRefused(() -> db.write("x".repeat(64) + "\n1\n", "table:db/t"), "would cut the name");
    }

    @Test
    void aWrongPasswordIsNotRepeated() {
      assertThatThrownBy(
              () ->
                  new Database(
                          "db",
                          Map.of("url", db.url + "&password=hunter2", "user", "tenon"),
                          db.folder)
                      .open(false))
          .hasMessageContaining("cannot connect to db: password authentication failed")
          .hasMessageNotContaining("hunter2")
          .hasNoCause();
    }
  }
}
