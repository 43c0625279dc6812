package dev.tenon.kafka;

import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Source;
import dev.tenon.value.Column;
import java.util.List;
import java.util.Optional;

/**
 * What a read of a topic found.
 *
 * @param parts none where the messages were read only for their columns, of which there are none
 *     without a message
 */
record TopicSource(Source typed, List<CleanCsv> parts, List<String> notes, Source.Rejected rejected)
    implements Source {

  @Override
  public List<Column> columns() {
    return typed.rows() == 0 ? List.of() : typed.columns();
  }

  @Override
  public String place(long row, int column) {
    return typed.place(row, column);
  }

  @Override
  public Optional<String> placeOf(String text, int column) {
    return parts.isEmpty() ? Optional.empty() : typed.placeOf(text, column);
  }
}
