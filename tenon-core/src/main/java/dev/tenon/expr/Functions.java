package dev.tenon.expr;

import dev.tenon.problem.Problems;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import dev.tenon.yaml.Code;
import dev.tenon.yaml.Span;
import java.util.List;
import java.util.stream.Stream;

/** The table of functions. */
public final class Functions {
  private static final List<FunctionDefinition> ALL =
      Stream.of(
              ChoiceFunctions.all(),
              TextFunctions.all(),
              NumberFunctions.all(),
              DateFunctions.all(),
              TypeFunctions.all(),
              RowFunctions.all(),
              AggregateFunctions.all())
          .flatMap(List::stream)
          .toList();

  private static final List<String> DOWN_ROWS =
      RowFunctions.all().stream().map(FunctionDefinition::name).toList();

  private Functions() {}

  public static List<FunctionDefinition> all() {
    return ALL;
  }

  /** Whether the expression calls a function that looks at earlier rows. */
  public static boolean goDownRows(Code code) {
    return new Problems()
        .attempt(() -> Parser.parse(code))
        .filter(Functions::goDownRows)
        .isPresent();
  }

  private static boolean goDownRows(Syntax syntax) {
    return (syntax instanceof Syntax.Call call
            && DOWN_ROWS.stream().anyMatch(call.function().name()::equalsIgnoreCase))
        || syntax.children().stream().anyMatch(Functions::goDownRows);
  }

  static FunctionDefinition named(String name, Span span) {
    for (FunctionDefinition function : ALL) {
      if (function.name().equalsIgnoreCase(name)) {
        return function;
      }
    }
    throw span.problem("there is no function " + Wording.quoted(name))
        .exception(
            Suggestions.nearest(name, ALL.stream().map(FunctionDefinition::name).toList())
                .map(near -> "did you mean " + near + "?")
                .orElse("docs/functions.md lists them; a name with parentheses goes in backticks"));
  }
}
