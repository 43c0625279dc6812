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
 * Computes a window over a whole table, which Spark would run in a single task.
 *
 * <p>The rows are sorted into blocks, one for each partition. Each block is summarised in one row,
 * and only those summaries go through a single task. A row's value then combines a window within
 * its own block with the summaries of the other blocks. For a running sum:
 *
 * <pre>
 * block             0        1        2
 * value           1  2     3  4     5  6
 * within block    1  3     3  7     5 11
 * earlier blocks    -        3        10
 * result          1  3     6 10    15 21
 * </pre>
 */
final class BlockedWindows {
  /** Spark numbers a partition's rows from the partition's number, shifted so far. */
  private static final int ROW_BITS = 33;

  /** The digits that summing a block may add. */
  private static final int SUM_DIGITS = 10;

  private final StatementBuilder builder;
  private final FieldNames fieldNames;
  private final Field id = new Field("id");
  private final Field block = new Field("block");
  private final SparkRelation rows;
  private final List<Assignment> totals = new ArrayList<>();
  private final Map<Field, String> carried = new LinkedHashMap<>();
  private final Map<Field, String> within = new LinkedHashMap<>();

  /** With no order, the rows keep the one in which they come. */
  BlockedWindows(StatementBuilder builder, SparkRelation input, List<Order> order) {
    this.builder = builder;
    fieldNames = builder.fieldNames();
    SparkRelation sorted =
        order.isEmpty()
            ? input
            : builder.select(
                "sorted", input.fields(), Map.of(), input.name() + " " + fieldNames.order(order));
    // Materialized, since sorting again could put the borders between blocks elsewhere.
    SparkRelation numbered =
        builder.materialized(
            "blocks",
            builder.with("numbered", sorted, Map.of(id, "monotonically_increasing_id()")));
    rows =
        builder.with(
            "blocks",
            numbered,
            Map.of(block, "shiftright(" + fieldNames.of(id) + ", " + ROW_BITS + ")"));
  }

  SparkRelation with(Map<Field, Expr.Call> windows) {
    List<Assignment> values = new ArrayList<>();
    windows.forEach((field, call) -> values.add(new Assignment(field, valueOf(call))));

    List<Field> summed = new ArrayList<>(List.of(block));
    summed.addAll(Assignment.fields(totals));
    SparkRelation sums =
        builder.select(
            "totals",
            summed,
            builder.sql(totals),
            rows.name() + " GROUP BY " + fieldNames.of(block));
    Field other = new Field("block");
    carried.put(other, fieldNames.of(block));
    SparkRelation others =
        builder.select("carried", List.copyOf(carried.keySet()), carried, sums.name());

    SparkRelation own = builder.with("within", rows, within);
    SparkRelation both =
        builder.part(
            "beside",
            Stream.concat(own.fields().stream(), others.fields().stream()).toList(),
            "SELECT /*+ BROADCAST(%2$s) */ * FROM %1$s JOIN %2$s ON %3$s"
                .formatted(own.name(), others.name(), fieldNames.sql(Op.EQUAL.of(block, other))));
    return builder.with("window", both, builder.sql(values));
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
    Field following = acrossBlocks("following", Op.NEXT.of(first), "");
    return Op.IF.of(within(Op.NEXT.of(id), "").isBlank(), following, within(call, ""));
  }

  /** For a block's first row, the value of the last row before the block, even if it is blank. */
  private Expr previous(Expr.Call call) {
    Expr value = call.arguments().get(0);
    Expr endsFilled =
        Op.EQUAL.of(total(Op.MAX.of(id.onlyIf(value.isFilled()))), total(Op.MAX.of(id)));
    Expr last = total(Op.LAST.of(value, id)).onlyIf(endsFilled);
    Field preceding = acrossBlocks("preceding", Op.PREVIOUS.of(last), "");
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
    return acrossBlocks(
        "before", across.of(own), " ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING");
  }

  /** A window over the blocks' summaries. */
  private Field acrossBlocks(String label, Expr call, String frame) {
    Field field = new Field(label);
    carried.put(
        field, fieldNames.sql(call, "OVER (ORDER BY " + fieldNames.of(block) + frame + ")"));
    return field;
  }

  private Field soFar(Expr call) {
    return within(call, Windows.SO_FAR);
  }

  private Field within(Expr call, String frame) {
    Field field = new Field("within");
    String window =
        "OVER (PARTITION BY %s ORDER BY %s%s)"
            .formatted(fieldNames.of(block), fieldNames.of(id), frame);
    within.put(field, fieldNames.sql(call, window));
    return field;
  }
}
