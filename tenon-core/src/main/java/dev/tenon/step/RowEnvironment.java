package dev.tenon.step;

import dev.tenon.expr.Environment;
import dev.tenon.expr.Value;
import dev.tenon.yaml.Span;

/** Names that mean the cells of one row of one input. */
public record RowEnvironment(Input input) implements Environment {

  @Override
  public boolean has(String name, boolean exactly) {
    return ColumnResolver.of(input).has(name, exactly);
  }

  @Override
  public Value column(String name, Span span) {
    return ColumnResolver.of(input).find(name, span).column().value();
  }
}
