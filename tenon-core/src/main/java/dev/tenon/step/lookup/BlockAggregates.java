package dev.tenon.step.lookup;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.WindowFrame;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Plan;
import dev.tenon.step.keys.FoldedKeys;
import dev.tenon.step.keys.KeyedInput;
import dev.tenon.yaml.Option;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The aggregates over a lookup's window that can be put together from parts, such as a sum. Time is
 * cut into blocks as long as the window, so a window is the end of one block and the start of the
 * next. For a row at time 13 that sees 9 back:
 *
 * <pre>
 * time     0 1 2 3 4 5 6 7 8 9 | 10 11 12 13 14 ...
 * window           [-----------|-----------]
 *                  end: 4 to 9   start: 10 to 13
 * </pre>
 *
 * <p>Each reference row carries running aggregates of its block, in both directions, and two as-of
 * joins find the two that a row needs. No row is paired with all that it sees, so a busy key is not
 * quadratic.
 */
final class BlockAggregates {
  private static final Set<Op> SUPPORTED =
      Set.of(
          Op.COUNT,
          Op.SUM,
          Op.SCALED_SUM,
          Op.MIN,
          Op.MAX,
          Op.FIRST,
          Op.LAST,
          Op.AT_LEAST_OF,
          Op.AT_GREATEST_OF);

  /** Later than any time is early, so that dividing rounds down. */
  private static final long EPOCH_SHIFT = 1L << 61;

  private final FoldedKeys keys;
  private final KeyedInput reference;
  private final Field time;
  private final Field changed;
  private final @Nullable Long reach;
  private final Field backChanged = new Field("changed");
  private final Map<Expr, Field> forwards = new LinkedHashMap<>();
  private final Map<Expr, Field> backwards = new LinkedHashMap<>();

  /** Takes the row's time and the reference's. */
  BlockAggregates(FoldedKeys keys, Field time, Field changed, @Nullable Long reach) {
    this.keys = keys;
    this.time = time;
    this.changed = changed;
    this.reach = reach;
    reference = keys.input(1);
  }

  static boolean supports(Op aggregate) {
    return SUPPORTED.contains(aggregate);
  }

  boolean isEmpty() {
    return forwards.isEmpty();
  }

  Expr reduce(Op aggregate, Expr... arguments) {
    Expr start = start(aggregate, arguments);
    if (reach == null) {
      return start;
    }
    Expr end = end(aggregate, arguments);
    return switch (aggregate) {
      case COUNT, SUM -> Op.COALESCE.of(Op.PLUS.of(start, end), start, end);
      case SCALED_SUM -> Op.COALESCE.of(Op.SCALED_PLUS.of(start, end), start, end);
      case MIN -> Op.LEAST.of(start, end);
      case MAX -> Op.GREATEST.of(start, end);
      case FIRST -> Op.COALESCE.of(end, start);
      case LAST -> Op.COALESCE.of(start, end);
      default -> {
        Op extreme = aggregate == Op.AT_LEAST_OF ? Op.MIN : Op.MAX;
        Expr rank = arguments[1].onlyIf(arguments[0].isFilled());
        Expr endWins =
            (extreme == Op.MIN ? Op.LESS : Op.GREATER).of(end(extreme, rank), start(extreme, rank));
        yield Op.IF.of(endWins, end, Op.COALESCE.of(start, end));
      }
    };
  }

  /** Over the start of the row's own block. */
  private Expr start(Op aggregate, Expr... arguments) {
    Expr call =
        switch (aggregate) {
          case FIRST -> Op.FIRST_FILLED.of(arguments[0]);
          case LAST -> Op.LAST_FILLED.of(arguments[0]);
          default -> aggregate.of(arguments);
        };
    Field running = forwards.computeIfAbsent(call, unused -> new Field(Option.word(aggregate)));
    return reach == null ? running : running.onlyIf(Op.EQUAL.of(block(changed), block(time)));
  }

  /** Over the end of the block before. */
  private Expr end(Op aggregate, Expr... arguments) {
    Expr call =
        switch (aggregate) {
          case FIRST -> Op.LAST_FILLED.of(arguments[0]);
          case LAST -> Op.FIRST_FILLED.of(arguments[0]);
          default -> aggregate.of(arguments);
        };
    Field running = backwards.computeIfAbsent(call, unused -> new Field(Option.word(aggregate)));
    return running.onlyIf(Op.LESS.of(block(backChanged), block(time)));
  }

  /**
   * Each row beside the latest reference row at or before its time, however long before, and the
   * running aggregates that were asked for.
   */
  Plan join(Plan rows, Plan history) {
    List<Field> rowKeys = keys.input(0).keys();
    Plan latest =
        new Plan.AsOf(
            rows,
            running(history, forwards, false),
            keys.matching(rowKeys, reference.keys()),
            time,
            changed);
    if (reach == null || backwards.isEmpty()) {
      return latest;
    }
    List<Assignment> ownKeys = Assignment.copies("key", reference.keys());
    List<Assignment> own = new ArrayList<>(ownKeys);
    own.add(new Assignment(backChanged, changed));
    Plan earliest =
        new Plan.Project(running(history, backwards, true), List.copyOf(backwards.values()), own);
    return new Plan.AsOf(
        latest,
        earliest,
        keys.matching(rowKeys, Assignment.fields(ownKeys)),
        Op.MINUS.of(Expr.whole(reach), time),
        Op.NEGATE.of(backChanged));
  }

  /**
   * One row for each key and time: the last in this direction, as the engine breaks ties by chance.
   */
  private Plan running(Plan history, Map<Expr, Field> aggregates, boolean descending) {
    List<Expr> partition = new ArrayList<>(reference.keys());
    if (reach != null) {
      partition.add(block(changed));
    }
    List<Order> order =
        List.of(new Order(changed, descending), new Order(reference.position(), descending));
    Assignment next =
        Assignment.of(
            "next", new Expr.Over(Op.NEXT.of(changed), partition, order, WindowFrame.NONE));
    List<Assignment> windows = new ArrayList<>(List.of(next));
    aggregates.forEach(
        (call, field) ->
            windows.add(
                new Assignment(field, new Expr.Over(call, partition, order, WindowFrame.SO_FAR))));
    return history.with(windows).filter(Op.DIFFERENT.of(next.field(), changed));
  }

  private Expr block(Expr moment) {
    return Op.QUOTIENT.of(
        Op.PLUS.of(moment, Expr.whole(EPOCH_SHIFT)), Expr.whole(Objects.requireNonNull(reach) + 1));
  }
}
