package dev.tenon.step.lineage;

import dev.tenon.expr.DateTimes;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.StorageType;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Lists;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import dev.tenon.plan.TableColumn;
import dev.tenon.step.keys.FoldedKeys;
import dev.tenon.step.keys.KeyCounts;
import dev.tenon.step.keys.KeyRules;
import dev.tenon.step.keys.KeyedInput;
import dev.tenon.value.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The distinct keys of each input of a step that matches them, in which near misses are sought.
 *
 * @param mayRepeat for a join with {@code expect}: whether an input, by its index, may repeat a key
 */
public record DistinctKeys(
    List<Side> sides,
    StepType stepType,
    boolean exact,
    DateTimes.@Nullable Period period,
    @Nullable IntPredicate mayRepeat) {

  /** The kind of step. */
  public enum StepType {
    JOIN,
    MERGE,
    LOOKUP
  }

  /** How many of the inputs, from the first, would want a partner for each key. */
  public int seekers() {
    return stepType == StepType.LOOKUP ? 1 : sides.size();
  }

  public DistinctKeys expecting(@Nullable IntPredicate rule) {
    return new DistinctKeys(sides, stepType, exact, period, rule);
  }

  /** Whether a join lets a key have so many rows on each side. */
  public boolean allows(long left, long right) {
    if (left == 0 || right == 0) {
      return true;
    }
    return mayRepeat == null
        ? left == 1 || right == 1
        : (left == 1 || mayRepeat.test(0)) && (right == 1 || mayRepeat.test(1));
  }

  public boolean takesPeriod() {
    return stepType == StepType.JOIN;
  }

  /**
   * One input.
   *
   * @param keys for each key: its rows, whether it has a partner, its parts folded, its parts as
   *     spelled; those with no partner first
   * @param days for each part that is a date, by its index: its distinct days, in order
   */
  public record Side(String input, List<Column> columns, Select keys, Map<Integer, Select> days) {}

  public static DistinctKeys of(KeyCounts keyCounts, StepType stepType) {
    FoldedKeys keys = keyCounts.keys();
    Expr filled = keyCounts.isBlank().not();
    Expr lonely =
        Expr.any(
            IntStream.range(0, stepType == StepType.LOOKUP ? 1 : keys.inputs().size())
                .mapToObj(input -> keyCounts.has(input).and(keyCounts.hasPartner(input).not()))
                .toList());
    Plan anyLonely = keyCounts.plan().filter(filled.and(lonely));
    List<Side> sides = new ArrayList<>();
    for (KeyedInput keyed : keys.inputs()) {
      int input = sides.size();
      List<Expr> values =
          new ArrayList<>(List.of(keyCounts.rows(input), keyCounts.hasPartner(input)));
      Map<Integer, Select> days = new TreeMap<>();
      for (int part = 0; part < keyed.columns().size(); part++) {
        values.add(keys.part(keyCounts.keyFields(), part).cast(StorageType.TEXT));
        if (keyed.columns().get(part).type().kind().isTemporal()) {
          days.put(part, days(keyed, keyed.columns().get(part)));
        }
      }
      values.addAll(keyed.spellings());
      List<Order> order =
          Lists.concat(
              List.of(Order.by(keyCounts.hasPartner(input))), Order.byAll(keyCounts.keyFields()));
      Plan own =
          keyCounts.withLead(keyCounts.plan().filter(filled.and(keyCounts.has(input))), input);
      List<Column> columns =
          keyed.columns().stream().map(column -> new Column(column.name(), column.type())).toList();
      sides.add(
          new Side(
              keyed.name(), columns, Select.of(own, values, order).unlessEmpty(anyLonely), days));
    }
    return new DistinctKeys(
        sides, stepType, keys.rules().match() == KeyRules.Match.EXACT, keys.rules().period(), null);
  }

  private static Select days(KeyedInput keyed, TableColumn column) {
    Assignment day = Assignment.of("day", Op.LEFT.of(column.field(), Expr.whole(10)));
    Plan distinct =
        new Plan.Aggregate(
            keyed.table().plan().filter(column.field().isFilled()), List.of(day), List.of());
    return Select.of(distinct, List.of(day.field()), List.of(Order.by(day.field())));
  }
}
