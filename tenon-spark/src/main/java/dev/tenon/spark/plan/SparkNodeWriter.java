package dev.tenon.spark.plan;

import dev.tenon.engine.sql.PlanGraph;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.JoinCondition;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import dev.tenon.spark.scalar.SparkScalars;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Adds one node to a statement that has its inputs. */
final class SparkNodeWriter implements Plan.Visitor<SparkRelation> {
  private final PlanGraph graph;
  private final StatementBuilder draft;
  private final Projections projections;
  private final FieldNames naming;
  private final Checkpoints shelf;
  private final Function<Plan, SparkRelation> inputs;

  SparkNodeWriter(
      PlanGraph graph,
      StatementBuilder draft,
      Checkpoints shelf,
      Function<Plan, SparkRelation> inputs) {
    this.graph = graph;
    this.draft = draft;
    projections = new Projections(draft);
    this.shelf = shelf;
    this.inputs = inputs;
    naming = draft.naming();
  }

  /** The select's query, with each column's value and name as given. */
  String select(Select select, List<? extends Expr> values, List<String> names) {
    HoistedScalars hoist = new HoistedScalars();
    String order = naming.order(hoist.order(select.order()));
    SparkRelation rows = hoist.onto(inputs.apply(select.plan()), draft);
    List<String> items = new ArrayList<>();
    values.forEach(
        value -> items.add(StatementBuilder.aliased(naming.sql(value), names.get(items.size()))));
    // Sorted first, since in ORDER BY a column's new name would win over a field's.
    String rest =
        (Expr.TRUE.equals(select.test()) ? "" : " WHERE " + naming.sql(select.test()))
            + (order.isEmpty() ? "" : " " + order)
            + (select.limit() == null
                ? ""
                : " LIMIT " + Math.min(Integer.MAX_VALUE, select.limit()));
    return StatementBuilder.selectList(items)
        + StatementBuilder.LINE
        + "FROM "
        + (rest.isEmpty() ? rows.name() : "(SELECT * FROM " + rows.name() + rest + ")");
  }

  /** The select's columns, sorted only within the partitions that the groups are dealt to. */
  String inGroups(Select select, List<Field> groups, List<String> names) {
    HoistedScalars hoist = new HoistedScalars();
    String order = naming.order(hoist.order(select.order())).replaceFirst("^ORDER", "SORT");
    String rows = hoist.onto(inputs.apply(select.plan()), draft).name();
    List<String> items = new ArrayList<>();
    select
        .columns()
        .forEach(each -> items.add(naming.sql(each.value()) + " AS " + names.get(items.size())));
    return "%s%sFROM (SELECT * FROM (SELECT /*+ REPARTITION(%s) */ * FROM %s) %s)"
        .formatted(
            StatementBuilder.selectList(items),
            StatementBuilder.LINE,
            groups.isEmpty() ? "1" : naming.list(groups, ", "),
            rows,
            order);
  }

  @Override
  public SparkRelation scan(Plan.Scan scan) {
    Map<Field, String> cells = new HashMap<>(Map.of(scan.position(), "s.position"));
    scan.columns().forEach(column -> cells.put(column, "s.c" + cells.size()));
    return draft.gathered(
        draft.select(scan.name(), wanted(scan), cells, shelf.source(scan) + " AS s"));
  }

  @Override
  public SparkRelation project(Plan.Project project) {
    Map<Field, Expr.Over> windows = new LinkedHashMap<>();
    List<Assignment> plain = new ArrayList<>();
    for (Assignment added : wanted(project, project.added())) {
      if (added.value() instanceof Expr.Over over) {
        windows.put(added.field(), over);
      } else {
        plain.add(added);
      }
    }
    SparkRelation rows = new Windows(draft).add(inputs.apply(project.input()), windows);
    return plain.isEmpty() && rows.fields().equals(wanted(project))
        ? rows
        : projections.of(rows, wanted(project), plain);
  }

  @Override
  public SparkRelation filter(Plan.Filter filter) {
    String from = inputs.apply(filter.input()).name();
    return draft.select(
        "filter",
        wanted(filter),
        Map.of(),
        from + StatementBuilder.LINE + "WHERE " + naming.sql(filter.test()));
  }

  @Override
  public SparkRelation join(Plan.Join join) {
    HoistedScalars left = new HoistedScalars();
    HoistedScalars right = new HoistedScalars();
    List<Expr> tests =
        join.on().stream()
            .map(
                on ->
                    new JoinCondition(
                            left.plain(on.left()), right.plain(on.right()), on.blanksMatch())
                        .test())
            .toList();
    return draft.select(
        "join",
        wanted(join),
        Map.of(),
        "%s AS l %s JOIN %s AS r%sON %s"
            .formatted(
                left.onto(inputs.apply(join.left()), draft).name(),
                join.how(),
                right.onto(inputs.apply(join.right()), draft).name(),
                StatementBuilder.LINE,
                naming.sql(Expr.all(tests))));
  }

  @Override
  public SparkRelation asOf(Plan.AsOf asOf) {
    return new AsOfJoins(draft)
        .join(asOf, inputs.apply(asOf.left()), inputs.apply(asOf.right()), wanted(asOf));
  }

  @Override
  public SparkRelation union(Plan.Union union) {
    StringJoiner branches =
        new StringJoiner(StatementBuilder.LINE + "UNION ALL" + StatementBuilder.LINE);
    for (Plan.Union.Branch branch : union.branches()) {
      List<Assignment> values =
          IntStream.range(0, union.fields().size())
              .mapToObj(
                  index -> new Assignment(union.fields().get(index), branch.values().get(index)))
              .toList();
      branches.add(
          draft.select(wanted(union), draft.sql(wanted(union, values)))
              + StatementBuilder.LINE
              + "FROM "
              + inputs.apply(branch.plan()).name());
    }
    return draft.gathered(draft.part("union", wanted(union), branches.toString()));
  }

  @Override
  public SparkRelation aggregate(Plan.Aggregate aggregate) {
    HoistedScalars hoist = new HoistedScalars();
    List<Assignment> made = new ArrayList<>();
    aggregate
        .keys()
        .forEach(key -> made.add(new Assignment(key.field(), hoist.field(key.value()))));
    String keys = naming.list(made.stream().map(Assignment::value).toList(), ", ");
    wanted(aggregate, aggregate.measures())
        .forEach(
            measure -> made.add(new Assignment(measure.field(), hoist.plain(measure.value()))));
    if (made.isEmpty()) {
      return draft.part("aggregate", List.of(), StatementBuilder.selectList(List.of()));
    }
    String from = hoist.onto(inputs.apply(aggregate.input()), draft).name();
    return draft.select(
        "aggregate",
        wanted(aggregate),
        draft.sql(made),
        from + (keys.isEmpty() ? "" : StatementBuilder.LINE + "GROUP BY " + keys));
  }

  @Override
  public SparkRelation unpivot(Plan.Unpivot unpivot) {
    HoistedScalars hoist = new HoistedScalars();
    String values = naming.list(unpivot.values().stream().map(hoist::plain).toList(), ", ");
    return draft.select(
        "unpivot",
        wanted(unpivot),
        Map.of(unpivot.index(), "u._index + 1L", unpivot.value(), "u._value"),
        hoist.onto(inputs.apply(unpivot.input()), draft).name()
            + StatementBuilder.LINE
            + "LATERAL VIEW posexplode(array("
            + values
            + ")) u AS _index, _value");
  }

  @Override
  public SparkRelation query(Plan.Query query) {
    StringJoiner tables =
        new StringJoiner("," + StatementBuilder.LINE, "WITH ", StatementBuilder.LINE)
            .setEmptyValue("");
    query
        .tables()
        .forEach(
            (name, table) -> tables.add(SparkScalars.name(name) + " AS (" + labelled(table) + ")"));
    SparkRelation result =
        draft.part(
            "query",
            query.columns(),
            tables
                + "SELECT * FROM ("
                + query.sql()
                + ") AS q("
                + naming.list(query.columns(), ", ")
                + ")");
    SparkRelation numbered =
        new BlockedWindows(draft, result, List.of())
            .with(Map.of(query.position(), (Expr.Call) Op.ROW_NUMBER.of()));
    return draft.select("result", wanted(query), Map.of(), numbered.name());
  }

  @Override
  public SparkRelation routine(Plan.Routine routine) {
    throw new IllegalStateException(routine.label() + " has not been worked out");
  }

  /** The select's query, with its columns under their labels. */
  String labelled(Select select) {
    return select(
        select,
        select.columns().stream().map(Assignment::value).toList(),
        select.columns().stream()
            .map(column -> SparkScalars.name(column.field().label()))
            .toList());
  }

  private List<Field> wanted(Plan node) {
    return node.fields().stream().filter(graph.wanted(node)::contains).toList();
  }

  private List<Assignment> wanted(Plan node, List<Assignment> assignments) {
    return assignments.stream().filter(each -> graph.wanted(node).contains(each.field())).toList();
  }
}
