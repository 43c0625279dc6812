package dev.tenon.connector.jdbc;

import dev.tenon.connector.jdbc.SqlType.Family;
import dev.tenon.plan.WriteOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import dev.tenon.value.Kind;
import dev.tenon.value.Names;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * The columns of a table, lined up with the rows that are to go there.
 *
 * @param filled those of the table's that are written, in the order of the rows' own
 */
record ColumnMapping(List<SqlColumn> filled, List<ColumnFit> fittings, List<SqlColumn> keys) {
  private static final int VALUES_TO_JUDGE_BY = 1000;

  /** Names line up as in a union. Rows that are added to others must agree in type too. */
  static ColumnMapping of(
      DatabaseSession session, TableName table, List<Column> columns, WriteOptions options)
      throws SQLException {
    DatabaseCatalog catalog = session.dialect().catalog(session);
    List<SqlColumn> own = catalog.columns(table);
    Map<String, DatabaseCatalog.Rules> rules = catalog.rules(table);
    int[] partners =
        new Names(own.stream().map(SqlColumn::name).toList())
            .lineUp(columns.stream().map(Column::name).toList());
    refuseDifferences(own, rules, columns, partners, options);
    ColumnMapping slots =
        new ColumnMapping(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int index = 0; index < partners.length; index++) {
      Column column = columns.get(index);
      SqlColumn slot = own.get(partners[index]);
      if (slot.type().equals(SqlType.UNTYPED) && column.type().kind().isText()) {
        slot = new SqlColumn(slot.name(), slot.type().as(Family.TEXT));
      }
      DatabaseCatalog.Rules rule = rules.getOrDefault(slot.name(), DatabaseCatalog.Rules.NONE);
      if (rule.generated()) {
        throw Problem.of(
                Wording.printable(options.location() + " works out " + slot.name()) + " itself")
            .withHint("drop that column with convert")
            .exception();
      } else if (options.mode() != WriteOptions.Mode.REPLACE
          && !agrees(session, table, column.type().kind(), slot)) {
        throw Problem.of(
                Wording.printable(column.name())
                    + " is "
                    + column.type().kind().label()
                    + " here, but "
                    + slot.type().kind().label()
                    + " in "
                    + Wording.printable(options.location()))
            .withHint("give it the table's type under types:, on the read or in a convert")
            .exception();
      }
      boolean key = options.key().contains(column.name());
      slots.filled.add(slot);
      slots.fittings.add(
          new ColumnFit(column.type(), slot.type(), rule.required(), key, session.dialect()));
      if (key) {
        slots.keys.add(slot);
      }
    }
    return slots;
  }

  /** A column that the database fills by itself may be left out. */
  private static void refuseDifferences(
      List<SqlColumn> own,
      Map<String, DatabaseCatalog.Rules> rules,
      List<Column> columns,
      int[] partners,
      WriteOptions options) {
    List<String> extra = new ArrayList<>();
    Set<String> lacking = new LinkedHashSet<>(own.stream().map(SqlColumn::name).toList());
    for (int index = 0; index < partners.length; index++) {
      if (partners[index] < 0) {
        extra.add(columns.get(index).name());
      } else {
        lacking.remove(own.get(partners[index]).name());
      }
    }
    rules.forEach(
        (name, rule) -> {
          if (rule.hasDefault() || rule.generated()) {
            lacking.remove(name);
          }
        });
    StringJoiner differences = new StringJoiner("; ");
    if (!extra.isEmpty()) {
      differences.add("the table lacks " + Wording.list(extra));
    }
    if (!lacking.isEmpty()) {
      differences.add("these rows lack " + Wording.list(lacking));
    }
    if (differences.length() > 0) {
      throw Problem.of(
              "the columns of " + Wording.printable(options.location()) + " differ: " + differences)
          .withHint(
              "line them up with convert (rename:, drop:, or set: {name: null}); Tenon never alters a table")
          .exception();
    }
  }

  private static boolean agrees(DatabaseSession session, TableName table, Kind kind, SqlColumn slot)
      throws SQLException {
    Kind own = slot.type().kind();
    if (kind == Kind.EMPTY
        || own == Kind.EMPTY
        || kind.agreesWith(own)
        || (kind.isText() && own.isText())) {
      return true;
    } else if (slot.type().family() != Family.TEXT) {
      return false;
    }
    // Codes agree with numbers, and a column with no values with anything, but both are declared as
    // text. Text changes no value, so the first few are enough to go by.
    String column = session.quoted(slot.name());
    try (PreparedStatement statement =
        session.prepare(
            BoundSql.of(
                "SELECT "
                    + column
                    + " FROM "
                    + table.sql(session)
                    + " WHERE "
                    + column
                    + " IS NOT NULL"))) {
      statement.setMaxRows(VALUES_TO_JUDGE_BY);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          String value = rows.getString(1).strip();
          boolean alike =
              kind.isTemporal()
                  ? value.matches("\\d{4}-\\d\\d-\\d\\d.*")
                  : kind == Kind.NUMBER && SqlValueText.isNumber(value);
          if (!value.isEmpty() && !alike) {
            return false;
          }
        }
      }
    }
    return true;
  }
}
