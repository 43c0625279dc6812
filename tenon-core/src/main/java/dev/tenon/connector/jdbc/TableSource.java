package dev.tenon.connector.jdbc;

import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Source;
import dev.tenon.value.Column;
import dev.tenon.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Fetched rows as a source, with the types of empty columns and the counts that only their database
 * knows.
 */
record TableSource(
    Source fetched,
    List<Column> columns,
    List<String> notes,
    @Nullable Whole whole,
    Updates updates)
    implements Source {

  static TableSource of(
      Source fetched, SqlRelation relation, @Nullable KeyFilter filter, Updates updates) {
    List<Column> columns = new ArrayList<>(fetched.columns());
    for (int index = 0; index < columns.size(); index++) {
      Column column = columns.get(index);
      int field = fetched.parts().get(0).fields().get(index);
      // Columns are in the relation's order, unless source_column: has moved one.
      if (column.type().kind() == Kind.EMPTY
          && field == index
          && index < relation.columns().size()) {
        columns.set(
            index, new Column(column.name(), column.type().as(relation.type(index).kind())));
      }
    }
    List<String> notes = new ArrayList<>(fetched.notes());
    if (filter != null) {
      notes.add(filter.note(fetched.parts().get(0).rows()));
    }
    return new TableSource(
        fetched, columns, notes, filter == null ? null : filter.whole(), updates);
  }

  @Override
  public List<CleanCsv> parts() {
    return fetched.parts();
  }

  @Override
  public String place(long row, int column) {
    return among(fetched.place(row, column));
  }

  @Override
  public Optional<String> placeOf(String text, int column) {
    return fetched.placeOf(text, column).map(this::among);
  }

  private String among(String place) {
    return whole == null ? place : place + " of those fetched";
  }
}
