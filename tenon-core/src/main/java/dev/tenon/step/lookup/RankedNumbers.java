package dev.tenon.step.lookup;

import dev.tenon.expr.Arithmetic;
import dev.tenon.expr.Comparisons;
import dev.tenon.expr.Constants;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Operand;
import dev.tenon.expr.Order;
import dev.tenon.expr.StorageType;
import dev.tenon.expr.Value;
import dev.tenon.expr.WindowFrame;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import dev.tenon.problem.Wording;
import dev.tenon.step.Input;
import dev.tenon.step.Scope;
import dev.tenon.value.Digits;
import dev.tenon.value.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands small whole numbers in for numbers too long for a {@link TimeAxis}. They keep their order,
 * and which are within a window of each other: the numbers are cut into blocks as long as the
 * window, and the blocks and the offsets within them are each ranked.
 */
final class RankedNumbers {
  /** The length of a block on the axis. */
  private static final long BLOCK = 700_000_000;

  private final Operand time;
  private final Field number = new Field("number");
  private final Expr point;
  private final @Nullable Long reach;
  private Plan plan;

  /** Each input has a scalar that gives its number in the shortest spelling. */
  RankedNumbers(
      Scope scope,
      List<Input> inputs,
      List<Expr> texts,
      Digits digits,
      @Nullable BigDecimal window,
      Operand time) {
    this.time = time;
    Field each = new Field("number");
    List<Plan.Union.Branch> branches = new ArrayList<>();
    for (Input input : inputs) {
      branches.add(
          new Plan.Union.Branch(input.table().plan(), List.of(texts.get(branches.size()))));
    }
    Plan all = new Plan.Union(List.of(each), branches);
    plan =
        new Plan.Aggregate(
            all.filter(each.isFilled()), List.of(new Assignment(number, each)), List.of());
    Value value = Value.of(Type.computed(digits), number);
    if (window == null || window.signum() == 0) {
      point = add(Expr.rowNumber(List.of(), List.of(Order.by(sortKey(value)))));
      reach = window == null ? null : Long.valueOf(0);
      return;
    }
    refuseTooMany(scope);
    Value length = Constants.byLooks(window.stripTrailingZeros().toPlainString());
    Value offset =
        kept(Arithmetic.remainder(plus(kept(Arithmetic.remainder(value, length)), length), length));
    Value start = kept(plus(value, Arithmetic.negate(offset)));
    point =
        Op.PLUS.of(
            Op.TIMES.of(rank(start, plus(start, length)), Expr.whole(BLOCK)), rank(offset, null));
    reach = BLOCK;
  }

  @Nullable Long reach() {
    return reach;
  }

  /** The input, with the point of each row's number in the field. */
  Input placed(Input input, Expr text, Field field) {
    Assignment key = Assignment.of("number", number);
    Plan points = plan.select(List.of(key, new Assignment(field, point)));
    return input.with(
        input.table().plan().leftJoin(points, text, key.field()), input.table().columns());
  }

  private void refuseTooMany(Scope scope) {
    scope.guard(
        Select.countIfOver(plan, BLOCK),
        row ->
            time.problem(
                    "a window cannot run over "
                        + Wording.number(row.number(0))
                        + " different numbers of more than 18 digits")
                .withHint("shorten them with round() in a convert"));
  }

  /** Equal values share a rank. Two that are not neighbours, where those are given, skip one. */
  private Expr rank(Value value, @Nullable Value neighbour) {
    List<Order> order = Order.byAll(List.of(add(sortKey(value)), number));
    Field next = add(new Expr.Over(Op.NEXT.of(value.text()), List.of(), order, WindowFrame.NONE));
    Expr stride =
        neighbour == null
            ? Expr.whole(1)
            : Op.IF.of(Op.EQUAL.of(next, neighbour.text()), Expr.whole(1), Expr.whole(2));
    Field step = add(Op.IF.of(Op.EQUAL.of(next, value.text()), Expr.whole(0), stride));
    Field steps = add(new Expr.Over(Op.SUM.of(step), List.of(), order, WindowFrame.SO_FAR));
    return Op.MINUS.of(steps, step).cast(StorageType.WHOLE);
  }

  private Value plus(Value one, Value other) {
    return Arithmetic.add(List.of(one, other), time);
  }

  private Expr sortKey(Value value) {
    return Comparisons.sortKey(time.with(value));
  }

  private Value kept(Value value) {
    return Value.of(value.type(), add(value.text()));
  }

  private Field add(Expr value) {
    Assignment added = Assignment.of("rank", value);
    plan = plan.with(added);
    return added.field();
  }
}
