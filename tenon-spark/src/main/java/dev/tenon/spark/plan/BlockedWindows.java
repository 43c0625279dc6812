package dev.tenon.spark.plan;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.plan.Assignment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A window over a whole table, which Spark would run in one task. The rows are sorted into blocks,
 * each block is summed up in one row, and a row's value is made from its own block's rows and the
 * sums of the other blocks.
 */
final class BlockedWindows {
  /** Spark numbers a partition's rows from the partition's number, shifted so far. */
  private static final int ROW_BITS = 33;

  /** The digits that summing a block may add. */
  private static final int SUM_DIGITS = 10;

  private final StatementBuilder draft;
  private final FieldNames naming;
  private final Field id = new Field("id");
  private final Field block = new Field("block");
  private final SparkRelation rows;
  private final List<Assignment> totals = new ArrayList<>();
  private final Map<Field, String> carried = new LinkedHashMap<>();
  private final Map<Field, String> within = new LinkedHashMap<>();

  /** With no order, the rows keep the one in which they come. */
  BlockedWindows(StatementBuilder draft, SparkRelation input, List<Order> order) {
    this.draft = draft;
    naming = draft.naming();
    SparkRelation sorted =
        order.isEmpty()
            ? input
            : draft.select(
                "sorted", input.fields(), Map.of(), input.name() + " " + naming.order(order));
    // Settled, since each sort draws its own borders between the blocks.
    SparkRelation numbered =
        draft.settled(
            "blocks", draft.with("numbered", sorted, Map.of(id, "monotonically_increasing_id()")));
    rows =
        draft.with(
            "blocks",
            numbered,
            Map.of(block, "shiftright(" + naming.of(id) + ", " + ROW_BITS + ")"));
  }

  SparkRelation with(Map<Field, Expr.Call> windows) {
    List<Assignment> values = new ArrayList<>();
    windows.forEach((field, call) -> values.add(new Assignment(field, valueOf(call))));

    List<Field> summed = new ArrayList<>(List.of(block));
    summed.addAll(Assignment.fields(totals));
    SparkRelation sums =
        draft.select(
            "totals", summed, draft.sql(totals), rows.name() + " GROUP BY " + naming.of(block));
    Field other = new Field("block");
    carried.put(other, naming.of(block));
    SparkRelation others =
        draft.select("carried", List.copyOf(carried.keySet()), carried, sums.name());

    SparkRelation own = draft.with("within", rows, within);
    SparkRelation both =
        draft.part(
            "beside",
            Stream.concat(own.fields().stream(), others.fields().stream()).toList(),
            "SELECT /*+ BROADCAST(%2$s) */ * FROM %1$s JOIN %2$s ON %3$s"
                .formatted(own.name(), others.name(), naming.sql(Op.EQUAL.of(block, other))));
    return draft.with("window", both, draft.sql(values));
  }

  private Expr valueOf(Expr.Call call) {
    Op op = call.op();
    List<Expr> arguments = call.arguments();
    return switch (op) {
      case ROW_NUMBER ->
          Op.PLUS.of(
              before(Op.SUM, Op.COUNT_ROWS.of()).orZero(),
              Op.MINUS.of(id, Op.TIMES.of(block, Expr.whole(1L << ROW_BITS))),
              Expr.whole(1));
      case COUNT -> Op.PLUS.of(before(Op.SUM, call).orZero(), soFar(call));
      case SUM -> {
        Expr earlier = before(op, call);
        Expr own = soFar(call);
        yield Op.COALESCE.of(Op.PLUS.of(earlier, own), earlier, own);
      }
      case SCALED_SUM -> {
        Expr earlier =
            before(op, call, Expr.whole(((Expr.Whole) arguments.get(1)).value() + SUM_DIGITS));
        Expr own = soFar(call);
        yield Op.COALESCE.of(Op.SCALED_PLUS.of(earlier, own), earlier, own);
      }
      case MIN -> Op.LEAST.of(before(op, call), soFar(call));
      case MAX -> Op.GREATEST.of(before(op, call), soFar(call));
      case FIRST_FILLED ->
          Op.COALESCE.of(before(op, Op.FIRST.of(arguments.get(0), id)), soFar(call));
      case LAST_FILLED -> Op.COALESCE.of(soFar(call), before(op, Op.LAST.of(arguments.get(0), id)));
      case AT_LEAST_OF, AT_GREATEST_OF -> atExtreme(call);
      case PREVIOUS -> previous(call);
      case NEXT -> next(call);
      default -> throw new IllegalArgumentException(op + " is not known to run in blocks");
    };
  }

  private Expr atExtreme(Expr.Call call) {
    boolean least = call.op() == Op.AT_LEAST_OF;
    Op extreme = least ? Op.MIN : Op.MAX;
    Expr rank = extreme.of(call.arguments().get(1).onlyIf(call.arguments().get(0).isFilled()));
    Expr earlier = before(call.op(), call, rank);
    Expr earlierWins = (least ? Op.LESS : Op.GREATER).of(before(extreme, rank), soFar(rank));
    return Op.IF.of(earlierWins, earlier, Op.COALESCE.of(soFar(call), earlier));
  }

  /** For a block's last row, the value of the next block's first. */
  private Expr next(Expr.Call call) {
    Field first = total(Op.FIRST.of(call.arguments().get(0).onlyIf(startsBlock()), id));
    Field following = new Field("following");
    carried.put(
        following, naming.sql(Op.NEXT.of(first), "OVER (ORDER BY " + naming.of(block) + ")"));
    return Op.IF.of(within(Op.NEXT.of(id), "").isBlank(), following, within(call, ""));
  }

  /** For a block's first row, the value of the last row before the block, even if it is blank. */
  private Expr previous(Expr.Call call) {
    Expr value = call.arguments().get(0);
    Expr endsFilled =
        Op.EQUAL.of(total(Op.MAX.of(id.onlyIf(value.isFilled()))), total(Op.MAX.of(id)));
    Expr last = total(Op.LAST.of(value, id)).onlyIf(endsFilled);
    Field preceding = new Field("preceding");
    carried.put(
        preceding, naming.sql(Op.PREVIOUS.of(last), "OVER (ORDER BY " + naming.of(block) + ")"));
    return Op.IF.of(startsBlock(), preceding, within(call, ""));
  }

  private Expr startsBlock() {
    return Op.EQUAL.of(id, Op.TIMES.of(block, Expr.whole(1L << ROW_BITS)));
  }

  private Field total(Expr aggregate) {
    totals.add(Assignment.of("total", aggregate));
    return totals.get(totals.size() - 1).field();
  }

  /** An aggregate, over the earlier blocks, of aggregates of each block. */
  private Field before(Op across, Expr... ofBlock) {
    List<Expr> own =
        Stream.of(ofBlock).map(each -> each instanceof Expr.Whole ? each : total(each)).toList();
    Field field = new Field("before");
    carried.put(
        field,
        naming.sql(
            across.of(own),
            "OVER (ORDER BY "
                + naming.of(block)
                + " ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)"));
    return field;
  }

  private Field soFar(Expr call) {
    return within(call, Windows.SO_FAR);
  }

  private Field within(Expr call, String frame) {
    Field field = new Field("within");
    within.put(
        field,
        naming.sql(
            call,
            "OVER (PARTITION BY " + naming.of(block) + " ORDER BY " + naming.of(id) + frame + ")"));
    return field;
  }
}
