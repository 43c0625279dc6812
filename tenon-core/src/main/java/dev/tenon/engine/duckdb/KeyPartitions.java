package dev.tenon.engine.duckdb;

import dev.tenon.engine.sql.PlanGraph;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Op;
import dev.tenon.expr.StorageType;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.JoinCondition;
import dev.tenon.plan.Plan;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Splits a join or a grouping that ran out of memory into partitions, by a hash of its key. Equal
 * keys fall in one partition, so the partitions' results together are the whole.
 *
 * <pre>
 * join(a, b)  =  join(a where hash % 4 = 0, b where hash % 4 = 0)  +  ...  +  the same for 3
 * </pre>
 */
final class KeyPartitions {
  private KeyPartitions() {}

  static boolean canSplit(Plan node) {
    return (node instanceof Plan.Join join && !join.on().isEmpty())
        || (node instanceof Plan.AsOf asOf && !asOf.on().isEmpty())
        || (node instanceof Plan.Aggregate aggregate && !aggregate.keys().isEmpty());
  }

  static Plan of(Plan node, int partition, int partitions, PlanGraph graph) {
    BiFunction<Plan, Stream<Expr>, Plan> part =
        (input, keys) -> {
          // As text, since equal numbers of different widths hash differently.
          Stream<Expr> spelled = keys.map(key -> key.cast(StorageType.TEXT));
          Expr own =
              Op.SHARE
                  .of(Stream.concat(Stream.of(Expr.whole(partitions)), spelled).toList())
                  .is(partition);
          return graph.like(input, input.filter(own));
        };
    if (node instanceof Plan.Aggregate aggregate) {
      Plan input = part.apply(aggregate.input(), aggregate.keys().stream().map(Assignment::value));
      return graph.like(node, new Plan.Aggregate(input, aggregate.keys(), aggregate.measures()));
    }
    List<JoinCondition> on = node instanceof Plan.Join join ? join.on() : ((Plan.AsOf) node).on();
    Plan left = part.apply(node.inputs().get(0), on.stream().map(JoinCondition::left));
    Plan right = part.apply(node.inputs().get(1), on.stream().map(JoinCondition::right));
    return graph.like(
        node,
        node instanceof Plan.AsOf asOf
            ? new Plan.AsOf(left, right, on, asOf.leftTime(), asOf.rightTime())
            : new Plan.Join(((Plan.Join) node).how(), left, right, on));
  }
}
