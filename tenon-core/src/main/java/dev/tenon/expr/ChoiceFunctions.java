package dev.tenon.expr;

import static dev.tenon.expr.FunctionDefinition.Topic.CHOICE;

import java.util.List;

/** Functions that pick one of their arguments, which keeps its spelling. */
final class ChoiceFunctions {
  private ChoiceFunctions() {}

  static List<FunctionDefinition> all() {
    return List.of(
        CHOICE.define(
            "ifNull(a, b)",
            "`a`, or `b` where `a` is blank.",
            "ifNull(null, 1.50) -> 1.50",
            ChoiceFunctions::firstFilled),
        CHOICE.define(
            "coalesce(a, ...)",
            "The first that is not blank.",
            "coalesce(null, '', 'c') -> c",
            ChoiceFunctions::firstFilled),
        CHOICE.define(
            "isBlank(x)",
            "Whether it is blank.",
            "isBlank(' ') -> true",
            call -> Value.test(call.get(0).value().cell().isBlank())),
        CHOICE.define(
            "nullIf(a, b)",
            "`a`, or a blank where it equals `b`.",
            "nullIf(0.0, 0) ->",
            ChoiceFunctions::nullIf),
        CHOICE.define(
            "if(test, a, b)",
            "`a` where the test is true, else `b`.",
            "if(2 > 1, 'more', 'less') -> more",
            ChoiceFunctions::either));
  }

  private static Value firstFilled(Arguments call) {
    return CommonType.firstFilled(call.operands(), CommonType.Mixing.WITH_TEXT);
  }

  private static Value nullIf(Arguments call) {
    Expr differ = Op.DIFFERENT.of(Comparisons.forEquality(call.operands()));
    return CommonType.choose(List.of(call.get(0).value()), forms -> forms.get(0).onlyIf(differ));
  }

  private static Value either(Arguments call) {
    Expr test = call.get(0).condition();
    List<Value> values =
        CommonType.unified(call.operands().subList(1, 3), CommonType.Mixing.WITH_TEXT);
    return CommonType.choose(values, forms -> Op.IF.of(test, forms.get(0), forms.get(1)));
  }
}
