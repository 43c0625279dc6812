package dev.tenon.spark.plan;

import dev.tenon.engine.sql.PlanGraph;
import dev.tenon.expr.Expr;
import dev.tenon.expr.StorageType;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import dev.tenon.plan.StoredPart;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Writes whole SQL statements for plan nodes. A node that has been kept is read from its {@link
 * Checkpoints checkpoint}; any other becomes a {@code WITH} query of the statement.
 */
public final class SparkStatements {
  private final PlanGraph graph;
  private final Checkpoints checkpoints;
  private final FieldNames fieldNames = new FieldNames();
  private final IdentityHashMap<Plan, SparkRelation> kept = new IdentityHashMap<>();

  public SparkStatements(PlanGraph graph, Checkpoints checkpoints) {
    this.graph = graph;
    this.checkpoints = checkpoints;
  }

  /** A name for a view, which no part of a statement will hide. */
  public String freshName(String label) {
    return fieldNames.fresh(label);
  }

  public boolean isKept(Plan node) {
    return kept.containsKey(node);
  }

  /** Has the node's rows worked out now, and once. */
  public void materialize(Plan node, String label) {
    StatementBuilder builder = new StatementBuilder(fieldNames, checkpoints);
    kept.put(node, builder.materialized(label, relations(node, builder).apply(node)));
  }

  /** Gives the node a view. */
  public void define(Plan node, String label) {
    StatementBuilder builder = new StatementBuilder(fieldNames, checkpoints);
    SparkRelation rows = relations(node, builder).apply(node);
    kept.put(
        node, new SparkRelation(checkpoints.define(label, builder.rowsOf(rows)), rows.fields()));
  }

  /** Notes that the columns c1, c2... of a relation are the routine's results. */
  public void supply(Plan.Routine routine, String relation) {
    kept.put(
        routine,
        new SparkRelation(
            "(SELECT * FROM "
                + relation
                + " AS r("
                + fieldNames.list(routine.fields(), ", ")
                + "))",
            routine.fields()));
  }

  /**
   * A query for what the routine is fed, in which each group is whole and in order in a partition.
   */
  public String feed(Plan.Routine routine) {
    Select feed = routine.feed();
    List<String> names =
        IntStream.range(0, feed.columns().size()).mapToObj(StoredPart::columnName).toList();
    return statement(feed, writer -> writer.inGroups(feed, routine.groups(), names));
  }

  /** Whether writing the node materializes some rows, so that it must not be written twice. */
  public boolean materializesRows(Plan node) {
    return node instanceof Plan.Query
        || (!checkpoints.isSmall()
            && ((node instanceof Plan.AsOf asOf && asOf.on().isEmpty())
                || node.scalars(graph.wanted(node)).stream()
                    .anyMatch(
                        scalar -> scalar instanceof Expr.Over over && over.partition().isEmpty())));
  }

  /** The select's values as text, in the columns {@code c1}, {@code c2}... */
  public String asText(Select select) {
    List<Expr> values =
        select.columns().stream().map(each -> each.value().cast(StorageType.TEXT)).toList();
    List<String> names =
        IntStream.range(0, values.size()).mapToObj(StoredPart::columnName).toList();
    return statement(select, writer -> writer.select(select, values, names));
  }

  /** The select's values under their labels. */
  public String labelled(Select select) {
    return statement(select, writer -> writer.labelled(select));
  }

  private String statement(Select select, Function<SparkNodeWriter, String> last) {
    StatementBuilder builder = new StatementBuilder(fieldNames, checkpoints);
    return builder.ending(
        last.apply(
            new SparkNodeWriter(graph, builder, checkpoints, relations(select.plan(), builder))));
  }

  /** Writes the root and all that is not kept below it. */
  private Function<Plan, SparkRelation> relations(Plan root, StatementBuilder builder) {
    IdentityHashMap<Plan, SparkRelation> written = new IdentityHashMap<>();
    Function<Plan, SparkRelation> relations = node -> Objects.requireNonNull(written.get(node));
    SparkNodeWriter writer = new SparkNodeWriter(graph, builder, checkpoints, relations);
    for (Plan node : PlanGraph.inputsFirst(List.of(root), this::isKept)) {
      SparkRelation own = kept.get(node);
      written.put(node, own == null ? node.accept(writer) : builder.gathered(own));
    }
    return relations;
  }
}
