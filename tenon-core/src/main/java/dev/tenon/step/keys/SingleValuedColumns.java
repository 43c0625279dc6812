package dev.tenon.step.keys;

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
import dev.tenon.step.GroupAggregates;
import dev.tenon.step.Scope;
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
public final class SingleValuedColumns {
  private final KeyCounts keyCounts;
  private final int input;
  private final Expr isRepeated;
  private final Plan several;
  private final GroupAggregates crowded;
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
  public SingleValuedColumns(
      KeyCounts keyCounts, int input, Plan rows, Expr sequence, Expr matters, boolean onlyLeads) {
    this.keyCounts = keyCounts;
    this.input = input;
    this.onlyLeads = onlyLeads;
    KeyedInput keyed = keyCounts.keys().input(input);
    isRepeated = matters.and(keyCounts.rows(input).exceeds(1));
    several = keyCounts.rowsWhere(input, rows, isRepeated);
    crowded = new GroupAggregates(several, keyed.keys(), sequence, keyed.input());
  }

  /** The leading row's value. */
  public Value leading(TableColumn column) {
    needsLead = true;
    return column.mayBeBlank().value();
  }

  public Value of(TableColumn column) {
    Value lead = leading(column);
    FoldedKeys keys = keyCounts.keys();
    if (onlyLeads || (!keys.isClustered() && keys.input(input).columns().contains(column))) {
      return lead;
    }
    used.add(column);
    Field filled = crowded.reduce(Op.FIRST, column.field(), crowded.sequence());
    Expr text = Op.COALESCE.of(column.field(), filled);
    plain.put(text, column.field());
    return Value.of(lead.type(), text);
  }

  /** The column's own field, if this is what {@link #of} gave for it. */
  public Expr plain(Expr text) {
    return plain.getOrDefault(text, text);
  }

  /**
   * Adds the values to a plan with the fields of the key counts, and stops where a key has two.
   *
   * @param wayOut the hint for a column
   */
  public Plan attachTo(Plan keys, Scope scope, Function<TableColumn, String> wayOut) {
    Plan led = needsLead ? keyCounts.withLead(keys, input) : keys;
    if (used.isEmpty()) {
      return led;
    }
    refuseTwoValues(scope, wayOut);
    return crowded.attachedTo(
        led, keyCounts.keys().belonging(keyCounts.keyFields(), crowded.keys()));
  }

  private void refuseTwoValues(Scope scope, Function<TableColumn, String> wayOut) {
    KeyedInput keyed = keyCounts.keys().input(input);
    GroupAggregates ends =
        new GroupAggregates(several, keyed.keys(), keyed.position(), keyed.input());
    List<TableColumn> columns = List.copyOf(used);
    List<Expr> clashes = new ArrayList<>();
    List<Expr> shown = new ArrayList<>();
    for (TableColumn column : columns) {
      Expr value = Comparisons.forEquality(List.of(column.at(scope.span()))).get(0);
      Expr least = ends.reduce(Op.AT_LEAST_OF, column.field(), value);
      Expr greatest = ends.reduce(Op.AT_GREATEST_OF, column.field(), value);
      Expr clash =
          value == column.field()
              ? Op.DIFFERENT.of(least, greatest)
              : Op.DIFFERENT.of(ends.reduce(Op.MIN, value), ends.reduce(Op.MAX, value));
      clashes.add(clash);
      shown.addAll(List.of(least.onlyIf(clash), greatest));
    }
    keyed.spellings().forEach(part -> shown.add(ends.reduce(Op.FIRST, part, keyed.position())));
    List<Order> firstSeen = List.of(Order.by(ends.reduce(Op.MIN, keyed.position())));
    scope.guard(
        Select.of(ends.plan().filter(Expr.any(clashes)), shown, firstSeen)
            .unlessEmpty(keyCounts.plan().filter(isRepeated)),
        row -> {
          int at = 0;
          while (row.text(2 * at).isEmpty()) {
            at++;
          }
          TableColumn column = columns.get(at);
          boolean fused = keyCounts.keys().isClustered();
          String key =
              row.from(2 * columns.size()).stream()
                  .filter(part -> !(fused && part.isEmpty()))
                  .map(Wording::quoted)
                  .collect(Collectors.joining(", "));
          return Problem.of(
                  "%s has two values of %s for the %s %s: %s and %s"
                      .formatted(
                          Wording.printable(keyed.name()),
                          Wording.printable(column.name()),
                          fused ? "group of" : "key",
                          key,
                          column.cite(row.text(2 * at)),
                          column.cite(row.text(2 * at + 1))))
              .withHint(wayOut.apply(column));
        });
  }
}
