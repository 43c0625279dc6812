package dev.tenon.step;

import dev.tenon.expr.Comparisons;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.Value;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.Kind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Columns that are used outside aggregates, and so must have one value for each key. A key with one
 * row takes it from that row; only the rows of keys with several are grouped and compared.
 */
final class SingleValues {
  private final Census census;
  private final int input;
  private final Group crowded;
  private final boolean onlyLeads;
  private final Set<TableColumn> used = new LinkedHashSet<>();
  private final IdentityHashMap<Expr, Expr> plain = new IdentityHashMap<>();
  private boolean needsLead;

  /**
   * Prepares to give values.
   *
   * @param rows the input's rows that count, with their keys
   * @param matters which keys are used
   * @param onlyLeads whether a key's leading row is the only one that counts
   */
  SingleValues(
      Census census, int input, Plan rows, Expr sequence, Expr matters, boolean onlyLeads) {
    this.census = census;
    this.input = input;
    this.onlyLeads = onlyLeads;
    Keyed keyed = census.keys().input(input);
    Plan several = census.rowsWhere(input, rows, matters.and(census.rows(input).exceeds(1)));
    crowded = new Group(several, keyed.keys(), sequence, new RowEnvironment(keyed.input()));
  }

  /** The leading row's value. */
  Value leading(TableColumn column) {
    needsLead = true;
    return column.mayBeBlank().value();
  }

  Value of(TableColumn column) {
    Value lead = leading(column);
    if (onlyLeads || census.keys().input(input).columns().contains(column)) {
      return lead;
    }
    used.add(column);
    Field filled = crowded.reduce(Op.FIRST, column.field(), crowded.sequence());
    Expr text = Op.COALESCE.of(column.field(), filled);
    plain.put(text, column.field());
    return Value.of(lead.type(), text);
  }

  /** The column's own field, if this is what {@link #of} gave for it. */
  Expr plain(Expr text) {
    return plain.getOrDefault(text, text);
  }

  /**
   * Adds the values to a plan with the census's fields, and stops where a key has two.
   *
   * @param wayOut the hint for a column
   */
  Plan attachTo(Plan keys, Scope scope, Function<TableColumn, String> wayOut) {
    Plan led = needsLead ? census.withLead(keys, input) : keys;
    if (used.isEmpty()) {
      return led;
    }
    Keyed keyed = census.keys().input(input);
    List<TableColumn> columns = List.copyOf(used);
    List<Expr> clashes = new ArrayList<>();
    List<Expr> shown = new ArrayList<>();
    for (TableColumn column : columns) {
      Expr value =
          column.type().kind() == Kind.TEXT
              ? column.field()
              : Comparisons.forEquality(List.of(column.at(scope.span()))).get(0);
      Expr clash = Op.DIFFERENT.of(crowded.reduce(Op.MIN, value), crowded.reduce(Op.MAX, value));
      clashes.add(clash);
      shown.add(crowded.reduce(Op.AT_LEAST_OF, column.field(), value).onlyIf(clash));
      shown.add(crowded.reduce(Op.AT_GREATEST_OF, column.field(), value));
    }
    keyed.spellings().forEach(part -> shown.add(crowded.reduce(Op.FIRST, part, keyed.position())));
    Field first = crowded.reduce(Op.MIN, keyed.position());
    Plan groups = crowded.plan();
    scope.guard(
        Select.of(groups.filter(Expr.any(clashes)), shown, List.of(Order.by(first))),
        row -> {
          int at = 0;
          while (row.text(2 * at).isEmpty()) {
            at++;
          }
          TableColumn column = columns.get(at);
          String key =
              row.from(2 * columns.size()).stream()
                  .map(Wording::quoted)
                  .collect(Collectors.joining(", "));
          return Problem.of(
                  Wording.printable(keyed.input().name())
                      + " has two values of "
                      + Wording.printable(column.name())
                      + " for the key "
                      + key
                      + ": "
                      + column.cite(row.text(2 * at))
                      + " and "
                      + column.cite(row.text(2 * at + 1)))
              .withHint(wayOut.apply(column));
        });
    return led.join(
        Plan.Join.How.LEFT, groups, census.keys().belonging(census.keyFields(), crowded.keys()));
  }

  /** A column's name as an expression spells it. */
  static String inExpression(TableColumn column) {
    String name = Wording.printable(column.name());
    return name.matches("[\\p{L}_][\\p{L}\\p{N}_]*") ? name : "`" + name.replace("`", "``") + "`";
  }
}
