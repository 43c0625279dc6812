package dev.tenon.connector.file;

import dev.tenon.plan.Source;
import dev.tenon.value.Column;
import dev.tenon.value.Kind;
import dev.tenon.value.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The columns of the rows that a write adds, as compared with those of the table in the file.
 *
 * @param asText the names of those to take as they are spelled
 */
record NewColumns(List<Column> columns, List<String> asText) {
  List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  boolean sharesName(Source table) {
    return columns.isEmpty() || !pairs(table).isEmpty();
  }

  /** Whether the table has every one, and of a type that agrees. */
  boolean fit(Source table) {
    Map<Column, Column> pairs = pairs(table);
    Names text = new Names(asText);
    return pairs.size() == columns.size()
        && pairs.entrySet().stream()
            .filter(pair -> text.find(pair.getKey().name()).isEmpty())
            .allMatch(pair -> agree(pair.getKey().type().kind(), pair.getValue().type().kind()));
  }

  /** Whether the table has a value to copy the spelling of, for each one that is not text. */
  boolean haveSpellingsIn(Source table) {
    return pairs(table).entrySet().stream()
        .filter(pair -> pair.getValue().type().kind() == Kind.EMPTY)
        .map(pair -> pair.getKey().type().kind())
        .allMatch(kind -> kind == Kind.EMPTY || kind.isText());
  }

  /** Each one that the table has too, with the table's. */
  private Map<Column, Column> pairs(Source table) {
    List<Column> old = table.columns();
    int[] partners = new Names(old.stream().map(Column::name).toList()).lineUp(names());
    Map<Column, Column> pairs = new HashMap<>();
    for (int column = 0; column < partners.length; column++) {
      if (partners[column] >= 0) {
        pairs.put(columns.get(column), old.get(partners[column]));
      }
    }
    return pairs;
  }

  private static boolean agree(Kind one, Kind other) {
    return one == Kind.EMPTY
        || other == Kind.EMPTY
        || one.agreesWith(other)
        || (one.isText() && other.isText());
  }
}
