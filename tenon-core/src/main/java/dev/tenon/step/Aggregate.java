package dev.tenon.step;

import dev.tenon.expr.Compiled;
import dev.tenon.expr.Environment;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Grouping;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.Value;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Count;
import dev.tenon.plan.Pairing;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Wording;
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
  public Lowered lower(Scope scope) {
    Input input = scope.input(from).apart();
    Keys keys =
        Keys.forFusing(
            scope,
            List.of(Keyed.Request.of(input, by)),
            KeyRules.of(match, KeyRules.BlankKeys.MATCH));
    Keyed keyed = keys.input(0);
    new Census(keys).spellings().refuseDoubt(scope, 0, Expr.TRUE);
    Group group =
        new Group(
            keyed.plan(),
            by.isEmpty() ? List.of() : keyed.keys(),
            keyed.position(),
            new RowEnvironment(input));
    Environment environment = new Grouped(keyed, group);

    ColumnList columns = new ColumnList();
    for (TableColumn key : Reshaping.distinct(scope, input, by)) {
      scope
          .evidence()
          .add(
              columns.add(key.name(), spelling(key, group), key.origin()),
              Derivation.choosing("as the first row of the group spells it", List.of(key)));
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
      Compiled expression = scope.compile(entry.value(), environment);
      scope
          .evidence()
          .add(
              columns.add(Reshaping.newName(entry.key()), expression.value()),
              Derivation.of(expression, new ColumnNames(List.of(input), true)));
    }
    List<Field> identity = List.of(group.reduce(Op.MIN, keyed.position()));
    Plan groups = group.plan();
    List<Pairing> belonging = by.isEmpty() ? List.of() : keys.belonging(keyed.keys(), group.keys());
    scope
        .evidence()
        .add(Link.of(input, keyed.plan().join(Plan.Join.How.INNER, groups, belonging), identity));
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
    return Lowered.of(table, Fates.allKept(input));
  }

  /** As the group's first row spells it. */
  private static Value spelling(TableColumn key, Group group) {
    return Value.of(key.type(), group.reduce(Op.FIRST, key.field(), group.sequence()));
  }

  private record Grouped(Keyed keyed, Group group) implements Environment {

    @Override
    public boolean has(String name, boolean exactly) {
      return group.rows().has(name, exactly);
    }

    @Override
    public Value column(String name, Span span) {
      TableColumn column = new ColumnNames(List.of(keyed.input()), true).find(name, span).column();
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
