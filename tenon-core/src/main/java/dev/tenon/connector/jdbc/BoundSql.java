package dev.tenon.connector.jdbc;

import java.util.List;
import java.util.stream.Stream;

/** SQL, and the values of its {@code ?} marks. */
record BoundSql(String text, List<Object> values) {
  static final BoundSql NONE = of("");

  static BoundSql of(String text, Object... values) {
    return new BoundSql(text, List.of(values));
  }

  BoundSql plus(String more, Object... moreValues) {
    return plus(of(more, moreValues));
  }

  BoundSql plus(BoundSql more) {
    return new BoundSql(
        text + more.text, Stream.concat(values.stream(), more.values.stream()).toList());
  }
}
