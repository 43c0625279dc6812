package dev.tenon.engine;

import dev.tenon.engine.sql.PlanGraph;
import dev.tenon.expr.Expr;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Decides which nodes are worked out once and kept as tables. */
public final class MaterializedNodes {
  /** Past this, even cheap work is kept, so that a long chain of steps is not quadratic. */
  private static final int MOST_REPEATS = 6;

  private MaterializedNodes() {}

  public static Set<Plan> worthKeeping(PlanGraph graph, List<Select> selects) {
    IdentityHashMap<Plan, Integer> uses = new IdentityHashMap<>();
    for (Select select : selects) {
      // What a gate holds back is rarely needed, and so keeps nothing.
      uses.merge(Objects.requireNonNullElse(select.unlessEmpty(), select.plan()), 1, Integer::sum);
    }
    Set<Plan> kept = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Plan> nodes = graph.nodes();
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Plan node = nodes.get(i);
      int count = uses.getOrDefault(node, 0);
      boolean keep =
          node instanceof Plan.Scan
              || node instanceof Plan.Query
              || node instanceof Plan.Routine
              || count > MOST_REPEATS
              || (count > 1 && !isCheap(node, graph));
      if (keep) {
        kept.add(node);
      }
      node.inputs().forEach(input -> uses.merge(input, keep ? 1 : count, Integer::sum));
    }
    return kept;
  }

  private static boolean isCheap(Plan node, PlanGraph graph) {
    if (!(node instanceof Plan.Project
        || node instanceof Plan.Filter
        || node instanceof Plan.Union)) {
      return false;
    }
    return node.scalars(graph.wanted(node)).stream().noneMatch(MaterializedNodes::isCostly);
  }

  private static boolean isCostly(Expr expr) {
    return expr instanceof Expr.Over
        || (expr instanceof Expr.Call call && call.op().isCostly())
        || expr.children().stream().anyMatch(MaterializedNodes::isCostly);
  }
}
