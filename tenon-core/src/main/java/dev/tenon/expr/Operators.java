package dev.tenon.expr;

import dev.tenon.value.ColumnTrait;
import dev.tenon.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** For {@code =}, {@code !=} and {@code in} a blank is a value; elsewhere it is SQL's NULL. */
final class Operators {
  private Operators() {}

  static Value apply(List<String> operators, List<Operand> operands, Operand whole) {
    Operand first = operands.get(0);
    Operand last = operands.get(operands.size() - 1);
    return switch (operators.get(0)) {
      case "or" -> Value.test(Expr.any(operands.stream().map(Operand::condition).toList()));
      case "and" -> Value.test(Expr.all(operands.stream().map(Operand::condition).toList()));
      case "not" -> Value.test(first.condition().not());
      case "=", "==" -> Value.test(Op.SAME.of(Comparisons.forEquality(operands)));
      case "!=", "<>" -> Value.test(Op.DIFFERENT.of(Comparisons.forEquality(operands)));
      case "<" -> Value.test(Op.LESS.of(Comparisons.bySize(operands)));
      case "<=" -> Value.test(Op.AT_MOST.of(Comparisons.bySize(operands)));
      case ">" -> Value.test(Op.GREATER.of(Comparisons.bySize(operands)));
      case ">=" -> Value.test(Op.AT_LEAST.of(Comparisons.bySize(operands)));
      case "in" -> Value.test(among(operands));
      case "*" -> Arithmetic.multiply(first.number(), last.number(), whole);
      case "/" -> Arithmetic.divide(first.number(), last.number(), whole);
      case "%" -> Arithmetic.remainder(first.number(), last.number());
      default ->
          operands.size() == 1 ? signed(operators.get(0), first) : sum(operators, operands, whole);
    };
  }

  private static Value sum(List<String> signs, List<Operand> operands, Operand whole) {
    List<Value> terms = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      terms.add(signed(i == 0 ? "+" : signs.get(i - 1), operands.get(i)));
    }
    return Arithmetic.add(terms, whole);
  }

  private static Value signed(String sign, Operand operand) {
    if (sign.equals("-") && operand.value().text() instanceof Expr.Literal literal) {
      // A negative literal stays a literal, for the functions that need one.
      Optional<Value> negative =
          Constants.number("-" + literal.text())
              .filter(
                  number -> number.kind() == Kind.NUMBER && literal.text().matches(".*[1-9].*"));
      if (negative.isPresent()) {
        return negative.get();
      }
    }
    return sign.equals("-") ? Arithmetic.negate(operand.number()) : operand.number();
  }

  private static Expr among(List<Operand> operands) {
    List<Expr> scalars = Comparisons.forEquality(operands);
    Expr value = scalars.get(0);
    boolean blankMayBeListed =
        operands.stream().skip(1).anyMatch(item -> item.type().has(ColumnTrait.BLANKS));
    Expr found = Op.IN.of(scalars);
    if (!blankMayBeListed) {
      return found;
    }
    return found.or(
        value.isBlank().and(Expr.any(scalars.stream().skip(1).map(Expr::isBlank).toList())));
  }
}
