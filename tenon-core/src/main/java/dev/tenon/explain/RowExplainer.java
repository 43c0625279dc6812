package dev.tenon.explain;

import dev.tenon.compile.StepCompiler.Planned;
import dev.tenon.engine.batch.QueryBatch;
import dev.tenon.explain.RowTracer.RowId;
import dev.tenon.explain.RowTracer.Stage;
import dev.tenon.expr.Expr;
import dev.tenon.ledger.Explanation;
import dev.tenon.plan.Lists;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.Select;
import dev.tenon.plan.Table;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import dev.tenon.value.Names;
import dev.tenon.yaml.Span;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Explains rows of a step by running again, for those rows only. Nothing is stored for this. */
public final class RowExplainer {
  private static final int MOST_ROWS = 5;

  private final String name;
  private final QueryBatch batch;
  private final RowTracer rowTracer;
  private final Stage stage;
  private final CellTracer cellTracer;
  private final Select rows;

  /** The steps are the named one and those that it reads. */
  public RowExplainer(List<Planned> steps, String name, QueryBatch batch) {
    this.name = name;
    this.batch = batch;
    rowTracer = new RowTracer(steps, batch);
    stage = rowTracer.stage(name);
    cellTracer = new CellTracer(rowTracer);
    Table table = stage.table();
    List<Expr> values = Lists.concat(table.identity(), table.cells());
    rows =
        batch.expectPattern(
            Select.of(table.plan(), values, table.order()).limitedTo(MOST_ROWS + 1L));
    for (Planned step : steps) {
      step.guards().forEach(guard -> batch.expect(guard.offenders()));
      // Never asked, but they make the engine keep the tables that a run would.
      step.lowered().counts().forEach(batch::expect);
    }
    batch.doing("tracing");
    steps.forEach(step -> step.guards().forEach(batch::check));
  }

  /**
   * Explains the rows that have these values, or their absence.
   *
   * @param columns those to explain; all, if none is named
   */
  public Explanation explain(Map<String, String> where, List<String> columns) {
    Table table = stage.table();
    List<Integer> shown =
        columns.isEmpty()
            ? IntStream.range(0, table.columns().size()).boxed().toList()
            : Problems.each(columns, this::column);
    List<SoughtValue> conditions =
        where.entrySet().stream()
            .map(pair -> new SoughtValue(pair.getKey(), pair.getValue(), List.of()).in(table))
            .toList();
    List<ResultRow> found = List.of();
    for (boolean exactly : List.of(true, false)) {
      if (found.isEmpty()
          && conditions.stream().noneMatch(condition -> condition.columns().isEmpty())) {
        Span span = stage.step().name().span();
        found =
            batch.rows(rows.where(SoughtValue.testAll(conditions, table.columns(), exactly, span)));
      }
    }
    if (!found.isEmpty()) {
      return new Explanation(
          name, where, true, stories(found, shown), found.size() > MOST_ROWS, List.of(), List.of());
    }
    LossSearch search = new LossSearch(rowTracer, cellTracer);
    Set<RowId> alive = search.search(name, conditions);
    List<String> known =
        Stream.concat(table.names().all().stream(), search.namesSeen().stream())
            .distinct()
            .toList();
    Problems.each(conditions, condition -> requireColumn(condition.name(), known));
    List<ResultRow> reached =
        alive.isEmpty()
            ? List.of()
            : batch.rows(rows.where(RowTracer.isAny(table.identity(), alive)));
    boolean more = search.more() || reached.size() > MOST_ROWS;
    return new Explanation(
        name, where, false, stories(reached, shown), more, search.losses(), search.opaque());
  }

  private int column(String column) {
    return requireColumn(column, stage.table().names().all());
  }

  private int requireColumn(String column, List<String> names) {
    List<Integer> found = new Names(names).find(column);
    if (found.isEmpty()) {
      throw Problem.of(Wording.printable(name) + " has no column " + Wording.quoted(column))
          .exception(Suggestions.hint(column, names, "columns"));
    }
    return found.get(0);
  }

  private List<List<Explanation.Cell>> stories(List<ResultRow> found, List<Integer> columns) {
    return found.stream()
        .limit(MOST_ROWS)
        .map(row -> columns.stream().map(column -> cell(row, column)).toList())
        .toList();
  }

  private Explanation.Cell cell(ResultRow row, int column) {
    int parts = stage.table().identity().size();
    String value = row.text(parts + column);
    CellTracer.Provenance history =
        cellTracer.of(stage, new RowId(row.cells().subList(0, parts)), column, value);
    String label = stage.table().columns().get(column).name();
    return new Explanation.Cell(
        Explanation.Part.RESULT, name, label, value, history.place(), null, history.making());
  }
}
