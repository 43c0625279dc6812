package dev.tenon.expr;

import java.util.List;

/** An expression as it was typed. Offsets are into its text. */
sealed interface Syntax {

  int start();

  int end();

  default List<Syntax> children() {
    return List.of();
  }

  record Constant(Value value, int start, int end) implements Syntax {}

  /** A column, with any qualifier before a dot. */
  record Name(String name, int start, int end) implements Syntax {}

  /** {@code _key[n]}. */
  record Key(int number, int start, int end) implements Syntax {}

  record Call(Name function, List<Syntax> children, int start, int end) implements Syntax {}

  /** Operands with operators of one rank between them; a prefix operator has one operand. */
  record Operation(List<String> operators, List<Syntax> children, int start, int end)
      implements Syntax {}

  default List<String> columnNames() {
    return this instanceof Name name
        ? List.of(name.name())
        : children().stream().flatMap(child -> child.columnNames().stream()).toList();
  }
}
