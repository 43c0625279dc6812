package dev.tenon.step.reshape;

import dev.tenon.expr.CompiledExpression;
import dev.tenon.expr.Environment;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Grouping;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.Value;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Count;
import dev.tenon.plan.JoinCondition;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Wording;
import dev.tenon.step.ColumnChanges;
import dev.tenon.step.ColumnResolver;
import dev.tenon.step.GroupAggregates;
import dev.tenon.step.Input;
import dev.tenon.step.InputUse;
import dev.tenon.step.Lowered;
import dev.tenon.step.RowCounts;
import dev.tenon.step.RowEnvironment;
import dev.tenon.step.Scope;
import dev.tenon.step.Step;
import dev.tenon.step.keys.FoldedKeys;
import dev.tenon.step.keys.KeyCounts;
import dev.tenon.step.keys.KeyRules;
import dev.tenon.step.keys.KeyedInput;
import dev.tenon.step.lineage.ColumnDerivation;
import dev.tenon.step.lineage.RowLink;
import dev.tenon.step.lineage.StepLineage;
import dev.tenon.yaml.Code;
import dev.tenon.yaml.Doc;
import dev.tenon.yaml.Entry;
import dev.tenon.yaml.Required;
import dev.tenon.yaml.Span;
import dev.tenon.yaml.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc(
    "Gives one row for each value of `by`, sorted by it, blanks being a group; without `by`, one row.")
public record Aggregate(
    @Required @Doc("The new columns, each an expression of aggregates.")
        List<Entry<Code>> aggregate,
    @Doc(FROM) @Nullable Text from,
    @Doc("The columns to group by, which come first in the result.") List<Text> by,
    @Doc(KeyRules.MATCH) KeyRules.@Nullable Match match)
    implements Step {

  @Override
  public List<InputUse> inputs() {
    return List.of(InputUse.whole(from));
  }

  @Override
  public Lowered lower(Scope scope) {
    Input input = scope.input(from).apart();
    FoldedKeys keys =
        FoldedKeys.forFusing(
            scope,
            List.of(KeyedInput.Request.of(input, by)),
            KeyRules.of(match, KeyRules.BlankKeys.MATCH));
    KeyedInput keyed = keys.input(0);
    new KeyCounts(keys).spellings().refuseDoubt(scope, 0, Expr.TRUE);
    GroupAggregates group =
        new GroupAggregates(
            keyed.plan(),
            by.isEmpty() ? List.of() : keyed.keys(),
            keyed.position(),
            new RowEnvironment(input));
    Environment environment = new Grouped(keyed, group);

    ColumnList columns = new ColumnList();
    for (TableColumn key : ColumnChanges.distinct(scope, input, by)) {
      StepLineage.of(scope)
          .add(
              columns.add(key.name(), spelling(key, group), key.origin()),
              ColumnDerivation.choosing("as the first row of the group spells it", List.of(key)));
    }
    for (Entry<Code> entry : aggregate) {
      if (columns.columns().stream()
          .anyMatch(column -> column.name().equals(entry.key().value()))) {
        scope.report(
            entry
                .key()
                .problem(Wording.quoted(entry.key().value()) + " is under by: already")
                .withHint("give this column another name"));
      }
      CompiledExpression expression = scope.compile(entry.value(), environment);
      StepLineage.of(scope)
          .add(
              columns.add(ColumnChanges.newName(entry.key()), expression.value()),
              ColumnDerivation.of(expression, new ColumnResolver(List.of(input), true)));
    }
    List<Field> identity = List.of(group.reduce(Op.MIN, keyed.position()));
    Plan groups = group.plan();
    List<JoinCondition> belonging =
        by.isEmpty() ? List.of() : keys.belonging(keyed.keys(), group.keys());
    StepLineage.of(scope)
        .add(
            RowLink.of(input, keyed.plan().join(Plan.Join.How.INNER, groups, belonging), identity));
    Table table =
        by.isEmpty()
            ? Table.sortedBy(
                List.of(Order.by(Expr.whole(0))),
                columns.over(groups),
                columns.columns(),
                identity,
                new Count.Known(1))
            : Table.sortedBy(
                keys.order(group.keys()),
                columns.over(groups),
                columns.columns(),
                identity,
                Count.rowsOf(groups));
    return Lowered.of(table, RowCounts.allKept(input));
  }

  /** As the group's first row spells it. */
  private static Value spelling(TableColumn key, GroupAggregates group) {
    return Value.of(key.type(), group.reduce(Op.FIRST, key.field(), group.sequence()));
  }

  private record Grouped(KeyedInput keyed, GroupAggregates group) implements Environment {

    @Override
    public boolean has(String name, boolean exactly) {
      return group.rows().has(name, exactly);
    }

    @Override
    public Value column(String name, Span span) {
      TableColumn column =
          new ColumnResolver(List.of(keyed.input()), true).find(name, span).column();
      if (!keyed.columns().contains(column)) {
        throw span.problem("a group has many values of " + Wording.printable(column.name()))
            .withHint(
                "add it to by:, or use an aggregate such as first("
                    + Wording.inExpression(column.name())
                    + ")")
            .exception();
      }
      return spelling(column, group);
    }

    @Override
    public Grouping grouping(List<String> columns, Span span) {
      return group;
    }
  }
}
