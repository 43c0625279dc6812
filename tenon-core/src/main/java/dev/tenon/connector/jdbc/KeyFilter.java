package dev.tenon.connector.jdbc;

import dev.tenon.connector.jdbc.SqlType.Family;
import dev.tenon.format.csv.CsvCursor;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Source;
import dev.tenon.plan.WantedKeys;
import dev.tenon.problem.Wording;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@code WHERE key IN (...)} that fetches from a large table only the rows that a small input's
 * keys might match. It may pick too many, as a collation can, but never too few: where it could, no
 * filter is made.
 *
 * @param column the indexed column that is tested
 * @param seeker the input that the keys come from, as the summary names it
 * @param whole the counts for the entire table, which the ledger needs
 */
record KeyFilter(BoundSql condition, String column, String seeker, Source.Whole whole) {
  static final int MOST_KEYS = 10_000;
  static final int FEWEST_ROWS = 100_001;

  private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d{1,18}");
  private static final Pattern ASCII = Pattern.compile("\\p{Print}+");
  private static final Pattern A_UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  static @Nullable KeyFilter of(
      DatabaseSession session, TableName table, SqlRelation relation, WantedKeys wanted)
      throws SQLException {
    List<Integer> keys =
        wanted.parts().stream().map(part -> relation.indexOf(part.column())).toList();
    if (keys.contains(-1) || !session.dialect().isBuiltIn()) {
      return null;
    }
    List<String> indexed = session.catalog().indexed(table);
    for (int part = 0; part < keys.size(); part++) {
      SqlColumn column = relation.columns().get(keys.get(part));
      Pattern plain = comparable(column.type(), wanted.exact());
      Set<String> values =
          plain != null && indexed.contains(column.name())
              ? values(wanted.parts().get(part), plain)
              : null;
      if (values != null) {
        Source.Whole whole = count(session, relation, keys);
        return whole == null
            ? null
            : new KeyFilter(
                among(relation, keys.get(part), values), column.name(), wanted.seeker(), whole);
      }
    }
    return null;
  }

  /** The keys for which the database's equality finds all that Tenon's would, if there are any. */
  private static @Nullable Pattern comparable(SqlType type, boolean exact) {
    if (type.family() == Family.INTEGER) {
      return WHOLE_NUMBER;
    } else if (type.name().equals("uuid") && type.family() == Family.OTHER) {
      return A_UUID;
    }
    // No database folds text as Tenon does, and only ASCII is in every character set.
    return exact && type.family() == Family.TEXT && type.name().matches("text|(var|bp)?char")
        ? ASCII
        : null;
  }

  /** Null if there are too many, or if any is not plain. */
  private static @Nullable Set<String> values(WantedKeys.Part key, Pattern plain) {
    Set<String> values = new TreeSet<>();
    for (CleanCsv part : key.source().parts()) {
      int field = part.fields().get(key.sourceColumn());
      if (field < 0) {
        return null;
      }
      for (CsvCursor.Range range : CsvCursor.ranges(part)) {
        try (CsvCursor cursor = new CsvCursor(part, range)) {
          while (cursor.next()) {
            String value = cursor.text(field);
            if (!value.isEmpty()
                && values.add(value)
                && (values.size() > MOST_KEYS || !plain.matcher(value).matches())) {
              return null;
            }
          }
        }
      }
    }
    return values;
  }

  /** Null if the table is small, or if a row that is not fetched would change a column's type. */
  private static Source.@Nullable Whole count(
      DatabaseSession session, SqlRelation relation, List<Integer> keys) throws SQLException {
    StringJoiner blank = new StringJoiner(" OR ");
    for (int key : keys) {
      String column = relation.references().get(key);
      blank.add(column + " IS NULL");
      if (relation.type(key).family() == Family.TEXT) {
        blank.add("trim(concat(" + column + ", '')) = ''");
      }
    }
    StringJoiner mistyped = new StringJoiner(" OR ");
    for (int column = 0; column < relation.columns().size(); column++) {
      mistyped.add(
          session.dialect().isMistyped(relation.references().get(column), relation.type(column)));
    }
    String aggregates =
        "count(*), count(CASE WHEN %s THEN 1 END), count(CASE WHEN %s THEN 1 END)"
            .formatted(blank, mistyped);
    List<Long> counts = session.counts(relation.select(aggregates, BoundSql.NONE));
    return counts.get(0) < FEWEST_ROWS || counts.get(2) > 0
        ? null
        : new Source.Whole(counts.get(0), counts.get(1));
  }

  private static BoundSql among(SqlRelation relation, int column, Set<String> values) {
    if (values.isEmpty()) {
      return BoundSql.of("1 = 0");
    }
    String marks = String.join(", ", Collections.nCopies(values.size(), "?"));
    return new BoundSql(
        relation.references().get(column) + " IN (" + marks + ")",
        values.stream()
            .map(value -> relation.dialect().bound(value, relation.type(column)))
            .toList());
  }

  String note(long fetched) {
    return "only the %s whose %s is in %s had to be fetched; the others were counted"
        .formatted(Wording.count(fetched, "row"), column, seeker);
  }
}
