package dev.tenon.step.keys;

import dev.tenon.expr.Comparisons;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.Value;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.JoinCondition;
import dev.tenon.plan.Lists;
import dev.tenon.plan.Plan;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.Select;
import dev.tenon.problem.Fixes;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.step.Scope;
import dev.tenon.value.Kind;
import dev.tenon.value.Type;
import java.util.List;

/**
 * Stops where two inputs' spellings of one part of a key match loosely, but may be two things.
 *
 * <pre>
 * one input    another      doubt
 * 5gQbXyz      5gQbXYZ      in generated ids, case counts
 * 0117, 0039   117, 0039    0039 shows that neither input has lost its zeros
 * 0117, 0039   117, 39      none
 * </pre>
 *
 * @param suspects the rows of the key counts that matter and have several spellings
 */
record CrossInputDoubts(KeyCounts keyCounts, StackedKeys stack, Plan suspects, int part) {

  /** Each input's distinct spellings within each group. */
  private record Spellings(Plan plan, List<Field> group, Field input, Field text, Field first) {}

  /** The spellings of two inputs that share a group, the earlier input's on the left. */
  private record SpellingPairs(Plan plan, Spellings left, Spellings right) {
    List<Field> inputs() {
      return List.of(left.input, right.input);
    }

    Expr differ() {
      return Op.DIFFERENT.of(left.text, right.text);
    }
  }

  void refuseIdsInOtherCase(Scope scope) {
    Expr text = spelling();
    Expr likeId =
        Expr.all(
            List.of(
                has(text, "[A-Z]"),
                has(text, "[a-z]"),
                has(text, "[0-9]"),
                has(text, "[ @]").not()));
    SpellingPairs pairs = pairs(suspectRows().filter(likeId), stack.keys());
    refuse(
        scope,
        pairs,
        pairs.plan.filter(pairs.differ()),
        "differ only in case, which counts in generated ids");
  }

  void refuseKeptZeros(Scope scope) {
    SpellingPairs pairs = pairs(suspectRows(), stack.keys());
    Expr onlyZeros = Op.EQUAL.of(unpadded(pairs.left.text), unpadded(pairs.right.text));
    SpellingPairs alike =
        pairs(
            stack.plan().filter(has(spelling(), "^[+-]?0[0-9]+(\\.[0-9]*)?$")),
            List.of(spelling()));
    refuse(
        scope,
        pairs,
        pairs
            .plan
            .filter(pairs.differ().and(onlyZeros))
            .join(
                Plan.Join.How.SEMI,
                alike.plan,
                JoinCondition.of(pairs.inputs(), alike.inputs(), false)),
        "differ only in leading zeros, which both inputs keep in other keys");
  }

  private Expr spelling() {
    Type type = Type.of(Kind.TEXT).with(KeyPart.traitsOf(keys().parts().get(part).operands()));
    return Comparisons.tidy(Value.of(type, stack.spellingOf(part)));
  }

  private FoldedKeys keys() {
    return keyCounts.keys();
  }

  private Plan suspectRows() {
    return stack
        .plan()
        .join(Plan.Join.How.SEMI, suspects, keys().belonging(stack.keys(), keyCounts.keyFields()));
  }

  private SpellingPairs pairs(Plan rows, List<? extends Expr> group) {
    Spellings left = spellings(rows, group);
    Spellings right = spellings(rows, group);
    Plan both = left.plan.innerJoin(right.plan, keys().belonging(left.group, right.group));
    return new SpellingPairs(both.filter(Op.GREATER.of(right.input, left.input)), left, right);
  }

  private Spellings spellings(Plan rows, List<? extends Expr> group) {
    List<Assignment> keys = group.stream().map(key -> Assignment.of("key", key)).toList();
    Assignment input = Assignment.of("input", stack.input());
    Assignment text = Assignment.of("spelling", spelling());
    Assignment first = Assignment.of("first", Op.MIN.of(stack.position()));
    Plan plan = new Plan.Aggregate(rows, Lists.concat(keys, List.of(input, text)), List.of(first));
    return new Spellings(plan, Assignment.fields(keys), input.field(), text.field(), first.field());
  }

  private void refuse(Scope scope, SpellingPairs pairs, Plan offending, String reason) {
    Spellings left = pairs.left;
    Spellings right = pairs.right;
    scope.guard(
        Select.of(
                offending,
                List.of(left.input, left.text, right.input, right.text),
                Order.byAll(List.of(left.input, left.first, right.input, right.first)))
            .unlessEmpty(suspects),
        row ->
            Problem.of("the keys %s and %s %s".formatted(cite(row, 0), cite(row, 2), reason))
                .withFixes(
                    "if they are two things, add %s; if they are the same, %s",
                    Fixes.MATCH_EXACT, Fixes.MATCH_LOOSE));
  }

  private String cite(ResultRow row, int at) {
    KeyedInput keyed = keys().input(Integer.parseInt(row.text(at)));
    return keyed.columns().get(part).cite(row.text(at + 1))
        + " of "
        + Wording.printable(keyed.name());
  }

  private static Expr has(Expr text, String regex) {
    return Op.MATCHES.of(text, Expr.text(regex));
  }

  private static Expr unpadded(Expr text) {
    return Op.REGEX_REPLACE.of(text, Expr.text("^([+-]?)0+([0-9])"), Expr.text("\\1\\2"));
  }
}
