package dev.tenon.plan;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.StorageType;
import java.util.List;

/**
 * The connected components of a graph whose nodes are whole numbers.
 *
 * @param plan a row for each node that has an edge and is not the least of its component
 * @param least of the node's component
 */
public record ConnectedComponents(Plan plan, Field node, Field least) {

  /** An edge may be given any number of times. */
  public static ConnectedComponents of(Plan edges, Expr one, Expr other) {
    List<Assignment> ends = List.of(Assignment.of("one", one), Assignment.of("other", other));
    List<Field> found = List.of(new Field("node"), new Field("least"));
    Plan routine =
        new Plan.Routine(
            "linked rows",
            new Plan.Aggregate(edges, ends, List.of()),
            List.of(),
            List.of(),
            List.copyOf(Assignment.fields(ends)),
            new ComponentsRoutine(),
            found);
    Assignment node = Assignment.of("node", found.get(0).cast(StorageType.WHOLE));
    Assignment least = Assignment.of("least", found.get(1).cast(StorageType.WHOLE));
    return new ConnectedComponents(
        routine.select(List.of(node, least)), node.field(), least.field());
  }
}
