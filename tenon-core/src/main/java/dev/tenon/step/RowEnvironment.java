package dev.tenon.step;

import dev.tenon.expr.Environment;
import dev.tenon.expr.Value;
import dev.tenon.yaml.Span;
import java.util.List;

/** Names that mean the cells of one row of one input. */
public record RowEnvironment(Input input) implements Environment {

  @Override
  public boolean has(String name, boolean exactly) {
    return names().has(name, exactly);
  }

  @Override
  public Value column(String name, Span span) {
    return names().find(name, span).column().value();
  }

  private ColumnResolver names() {
    return new ColumnResolver(List.of(input), true);
  }
}
