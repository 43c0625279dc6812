package dev.tenon.step.reshape;

import dev.tenon.expr.CommonType;
import dev.tenon.expr.CompiledExpression.Role;
import dev.tenon.expr.Constants;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Operand;
import dev.tenon.expr.Order;
import dev.tenon.expr.Value;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Count;
import dev.tenon.plan.CountQuery;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Wording;
import dev.tenon.step.Input;
import dev.tenon.step.InputUse;
import dev.tenon.step.Lowered;
import dev.tenon.step.RowCounts;
import dev.tenon.step.RowOutcome;
import dev.tenon.step.Scope;
import dev.tenon.step.Step;
import dev.tenon.step.lineage.ColumnDerivation;
import dev.tenon.step.lineage.ColumnDerivation.Reading;
import dev.tenon.step.lineage.RowLink;
import dev.tenon.step.lineage.StepLineage;
import dev.tenon.yaml.Doc;
import dev.tenon.yaml.Required;
import dev.tenon.yaml.Span;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc(
    "Turns columns into rows: one for each filled cell of the columns that are not kept, row by row.")
public record Unpivot(
    @Required @Doc("Which columns stay, and what the two new ones are called.") Shape unpivot,
    @Doc(FROM) @Nullable Text from)
    implements Step {

  /** The columns of the result. */
  public record Shape(
      @Doc("The columns that stay as they are.") List<Text> keep,
      @Doc("The column for the other columns' names; `name` unless given.") @Nullable Text name,
      @Doc("The column for their values; `value` unless given.") @Nullable Text value) {}

  @Override
  public List<InputUse> inputs() {
    return List.of(InputUse.rowByRow(from));
  }

  @Override
  public Lowered lower(Scope scope) {
    Input input = scope.input(from).apart();
    Table table = input.table();
    List<TableColumn> kept = ColumnChanges.distinct(scope, input, unpivot.keep());
    List<TableColumn> turned =
        table.columns().stream().filter(column -> !kept.contains(column)).toList();
    if (turned.isEmpty()) {
      throw scope
          .problem("every column is kept, so there is nothing to unpivot")
          .exception("list under keep: only the columns that identify a row");
    }
    Span span = scope.span();
    List<Value> values =
        CommonType.unified(
            turned.stream().map(column -> column.at(span)).toList(), CommonType.Mixing.ALWAYS);
    List<Value> names =
        CommonType.unified(
            Constants.headers(turned.stream().map(TableColumn::name).toList()).stream()
                .map(header -> new Operand(header, "a header", span))
                .toList(),
            CommonType.Mixing.ALWAYS);
    Field index = new Field("column");
    Field value = new Field("value");
    List<Expr> cells = values.stream().map(Value::text).toList();
    Plan allCells = new Plan.Unpivot(table.plan(), cells, index, value);
    Plan rows = allCells.filter(value.isFilled());
    List<Field> identity = List.of(table.place(), index);

    ColumnList columns = new ColumnList();
    kept.forEach(columns::add);
    List<Expr> choices = Stream.concat(Stream.of(index), names.stream().map(Value::text)).toList();
    columns.add(
        unusedName(scope, columns, unpivot.name(), "name"),
        Value.of(names.get(0).type(), Op.NTH.of(choices)));
    columns.add(
        unusedName(scope, columns, unpivot.value(), "value"),
        Value.of(values.get(0).type(), value));

    explain(scope, turned, columns.columns());
    RowLink.of(input, allCells, identity)
        .unless(value.isBlank(), "its cells are blank")
        .addTo(scope);

    CountQuery tally = new CountQuery(table.plan());
    Count given = tally.count(Expr.firstFilled(cells).isFilled());
    Count made = tally.sum(Op.COUNT_FILLED.of(cells), Expr.TRUE);
    return Lowered.of(
        Table.sortedBy(
            Order.byAll(identity), columns.over(rows), columns.columns(), identity, made),
        RowCounts.of(input)
            .with(RowOutcome.MATCHED, given)
            .with(RowOutcome.UNMATCHED, table.rows().minus(given)));
  }

  private static void explain(Scope scope, List<TableColumn> turned, List<TableColumn> result) {
    List<Reading> cells = new ArrayList<>();
    turned.forEach(
        column ->
            cells.add(
                new Reading(column.field(), Role.CANDIDATE, cells.size() + 1L, Expr.TRUE, false)));
    StepLineage.derive(
        scope,
        result.get(result.size() - 2),
        new ColumnDerivation("the name of a column", List.of()));
    StepLineage.derive(scope, result.get(result.size() - 1), new ColumnDerivation(null, cells));
  }

  private static String unusedName(
      Scope scope, ColumnList columns, @Nullable Text given, String option) {
    String name = given == null ? option : ColumnChanges.newName(given);
    if (columns.has(name)) {
      scope.report(
          (given == null ? scope.span() : given.span())
              .problem("there is a column " + Wording.quoted(name) + " already")
              .withHint("give the new one another name with " + option + ":"));
    }
    return name;
  }
}
