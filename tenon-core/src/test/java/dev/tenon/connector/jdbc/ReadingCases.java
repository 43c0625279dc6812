package dev.tenon.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.run.Pipeline;
import dev.tenon.run.Rows;
import dev.tenon.value.Kind;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

abstract class ReadingCases extends DatabaseCases {
  ReadingCases(TestDatabase.Product product) {
    super(product);
  }

  private List<Kind> kinds(String location) {
    try (Rows rows = db.pipeline("a: {read: " + location + "}").show("a")) {
      return rows.columns().stream().map(column -> column.type().kind()).toList();
    }
  }

  @Test
  void typesComeFromTheSchemaWithOrWithoutRows() throws Exception {
    db.execute(
        "CREATE TABLE t (id bigint, code varchar(9), price decimal(10, 2), ok boolean, day date, seen "
            + db.pick(
                "timestamp, sent timestamptz",
                "timestamp, sent timestamptz",
                "datetime(3), sent timestamp NULL")
            + ", share double precision)");
    List<Kind> kinds =
        List.of(
            Kind.NUMBER,
            Kind.TEXT,
            Kind.NUMBER,
            Kind.BOOLEAN,
            Kind.DATE,
            Kind.TIMESTAMP,
            Kind.INSTANT,
            Kind.NUMBER);
    assertThat(kinds("table:db/t")).isEqualTo(kinds);

    db.execute(
        "INSERT INTO t VALUES (9007199254740993, '12', 1.10, true, '2024-02-29', '2024-03-31 02:30:00.25', '2024-03-31 02:30:00"
            + db.pick("+00", "+00", "")
            + "', 0.1)");
    String row =
        "9007199254740993,12,1.10,true,2024-02-29,2024-03-31 02:30:00.25,2024-03-31 02:30:00+00,0.1\n";
    assertThat(kinds("table:db/t")).isEqualTo(kinds);
    assertThat(db.read("table:db/t")).endsWith(row);
    assertThat(db.read("table:db, query: SELECT * FROM t ORDER BY id")).endsWith(row);
  }

  @Test
  void rowsComeInTheOrderOfTheKeyOrElseOfTheirValues() throws Exception {
    db.execute(
        "CREATE TABLE t (v varchar(5), id int PRIMARY KEY)",
        "INSERT INTO t VALUES ('b', 10), ('a', 30), ('A', 9)",
        "CREATE VIEW v AS SELECT v FROM t");
    assertThat(db.read("table:db/T")).isEqualTo("v,id\nA,9\nb,10\na,30\n");
    assertThat(db.read("table:db/v")).isEqualTo("v\nA\na\nb\n");
    assertThat(db.read("table:db, query: 'SELECT id, id FROM t; -- all'"))
        .isEqualTo("id,id_2\n9,9\n10,10\n30,30\n");
    assertThat(db.read("table:db, query: SELECT id FROM t ORDER BY id DESC"))
        .isEqualTo("id\n30\n10\n9\n");
  }

  @Test
  void aParameterIsAValue() throws Exception {
    db.execute(
        "CREATE TABLE t (n int, name varchar(30))",
        "INSERT INTO t VALUES (1, 'x'' OR ''1''=''1'), (20, '?')");
    String out = "out: {write: out.csv}";
    Pipeline byName =
        db.pipeline("a: {read: table:db, query: \"SELECT n FROM t WHERE name = '${p}'\"}", out);
    Pipeline byNumber =
        db.pipeline(
            "a: {read: table:db, query: \"SELECT name FROM t WHERE n + 0 > ${p} AND name = '?'\"}",
            out);

    assertThat(db.result(byName.withParameter("p", "x' OR '1'='1"))).isEqualTo("n\n1\n");
    assertThat(db.result(byNumber.withParameter("p", "3"))).isEqualTo("name\n?\n");
    assertRefused(
        () -> db.read("table:db, query: \"SELECT * FROM t WHERE name LIKE '${p}%'\""),
        "outside the quotes");
  }

  @Test
  void aReadChangesNothing() throws Exception {
    db.execute("CREATE TABLE t (n int)", "INSERT INTO t VALUES (1)");
    assertRefused(
        () -> db.read("table:db, query: SELECT 1; DELETE FROM t"), "more than one statement");
    assertRefused(() -> db.read("table:db, query: DELETE FROM t RETURNING n"), "pipeline:5");
    try (DatabaseSession session = new Database("db", db.settings(), db.folder).open(false)) {
      assertThatThrownBy(() -> session.execute("DELETE FROM t"))
          .hasMessageMatching("(?is).*read.?only.*");
    }
    assertThat(db.rows("SELECT * FROM t")).containsExactly("1");
  }

  @Test
  void faultsSayWhereTheyAre() throws Exception {
    db.execute(
        "CREATE TABLE prices (id int PRIMARY KEY, v varchar(9))",
        "INSERT INTO prices VALUES (1, '5'), (2, 'ask')");
    assertRefused(() -> db.read("table:db/price"), "pipeline:5", "did you mean prices?");
    assertRefused(() -> db.read("table:dv/prices"), "did you mean db?");
    assertRefused(
        () -> db.read("table:db/prices, types: {v: number}"), "table:db/prices:row 2", "ask");
    assertRefused(
        () -> db.read("table:db, query: SELECT cost FROM prices"), "cannot read table:db", "cost");
    assertRefused(() -> db.read("table:db/prices, sheet: a"), "sheet: does not apply");
    assertThat(
            db.pipeline("a: {read: table:db/prices}")
                .why("a", Map.of("id", "2"), List.of("v"))
                .toString())
        .contains("table:db/prices:row 2");
  }

  @Test
  void aLoneColumnKeepsItsBlankRows() throws Exception {
    db.execute("CREATE TABLE t (v varchar(5))", "INSERT INTO t VALUES (NULL), (''), ('x')");
    assertThat(db.read("table:db/t").lines()).containsExactlyInAnyOrder("v", "x", "\"\"", "\"\"");
  }
}
