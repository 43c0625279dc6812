package dev.tenon.step.keys;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.StorageType;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.CountQuery;
import dev.tenon.plan.Lists;
import dev.tenon.plan.Plan;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.Select;
import dev.tenon.problem.Problem;
import dev.tenon.step.RowCounts;
import dev.tenon.step.RowOutcome;
import dev.tenon.step.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One row for each key of a step's inputs: how many rows each input has for it, and the position of
 * the one that leads, which is the first in that input's ranking.
 *
 * <pre>
 * orders   customers       key  rows(0)  rows(1)  lead(0)  lead(1)
 * 0  A     0  a            a    2        1        0        0        matched: 2 x 1 rows
 * 1  A     1  c       =>   b    1        0        2        -        an order is unmatched
 * 2  B                     c    0        1        -        1        a customer is unmatched
 * </pre>
 *
 * <p>The ledger and the guards are read off this table, and not off the step's result. The rows
 * that are written are then compared with the ledger, and a difference fails the run.
 */
public final class KeyCounts {
  private final FoldedKeys keys;
  private final Plan plan;
  private final List<Field> keyFields;
  private final List<Field> counts = new ArrayList<>();
  private final List<Field> leads = new ArrayList<>();
  private final KeySpellings spellings;

  public KeyCounts(FoldedKeys keys) {
    this.keys = keys;
    StackedKeys stack = new StackedKeys(keys);
    List<Assignment> measures = new ArrayList<>();
    for (int input = 0; input < keys.inputs().size(); input++) {
      KeyedInput keyed = keys.input(input);
      String name = keyed.name();
      Expr position = stack.position().onlyIf(stack.isFrom(input));
      Field rank = stack.rank(input);
      Assignment count = Assignment.of(name + " rows", Op.COUNT.of(position));
      Assignment lead = Assignment.of(name + " lead", StackedKeys.lead(keyed, position, rank));
      Assignment best = Assignment.of(name + " rank", Op.MIN.of(rank));
      measures.addAll(List.of(count, lead, best));
    }
    boolean varies = !stack.spellings().isEmpty();
    Plan.Aggregate counted =
        varies
            ? bySpellingThenKey(stack, measures)
            : new Plan.Aggregate(stack.plan(), copies(stack.keys()), measures);
    List<Field> made = Assignment.fields(counted.measures());
    for (int input = 0; input < keys.inputs().size(); input++) {
      counts.add(made.get(3 * input));
      leads.add(made.get(3 * input + 1));
    }
    keyFields = Assignment.fields(counted.keys());
    plan = counted;
    spellings = new KeySpellings(this, stack, varies ? made.get(made.size() - 1) : null);
  }

  /**
   * Counting spellings first is quicker than comparing them within each key, and text is then
   * folded once for each spelling, not each row. Hashes cannot stand in for spellings: DuckDB's is
   * the same for some texts that differ only in case. The last measure says whether a key has
   * several.
   */
  private Plan.Aggregate bySpellingThenKey(StackedKeys stack, List<Assignment> measures) {
    List<Assignment> groups = new ArrayList<>(copies(stack.spellings()));
    List<Assignment> folded = new ArrayList<>();
    for (Field key : stack.keys()) {
      Optional<Expr> fromText = stack.foldedFrom(key, Assignment.fields(groups));
      if (fromText.isEmpty()) {
        groups.add(Assignment.of("key", key));
      }
      folded.add(Assignment.of("key", fromText.orElse(groups.get(groups.size() - 1).field())));
    }
    List<Assignment> totals = new ArrayList<>();
    for (KeyedInput keyed : keys.inputs()) {
      List<Field> own = Assignment.fields(measures.subList(totals.size(), totals.size() + 3));
      totals.add(Assignment.of(own.get(0).label(), Op.SUM.of(own.get(0)).cast(StorageType.WHOLE)));
      totals.add(
          Assignment.of(own.get(1).label(), StackedKeys.lead(keyed, own.get(1), own.get(2))));
      totals.add(Assignment.of(own.get(2).label(), Op.MIN.of(own.get(2))));
    }
    totals.add(Assignment.of("varied", Op.COUNT_ROWS.of().exceeds(1)));
    return new Plan.Aggregate(new Plan.Aggregate(stack.plan(), groups, measures), folded, totals);
  }

  private static List<Assignment> copies(List<Field> fields) {
    return fields.stream().map(field -> Assignment.of(field.label(), field)).toList();
  }

  public FoldedKeys keys() {
    return keys;
  }

  public Plan plan() {
    return plan;
  }

  public List<Field> keyFields() {
    return keyFields;
  }

  public KeySpellings spellings() {
    return spellings;
  }

  public Field rows(int input) {
    return counts.get(input);
  }

  /** The position of the input's first row for the key, by its ranking. */
  public Field lead(int input) {
    return leads.get(input);
  }

  /** Together they tell one key from all others. */
  public List<Field> leads() {
    return leads;
  }

  /** Of all inputs together. */
  public Expr allRows() {
    return Op.PLUS.of(counts);
  }

  public Expr has(int input) {
    return rows(input).exceeds(0);
  }

  public Expr isBlank() {
    return keys.isBlank(keyFields);
  }

  /** Whether another input has the key. */
  public Expr hasPartner(int input) {
    List<Expr> others =
        IntStream.range(0, counts.size())
            .filter(other -> other != input)
            .mapToObj(this::has)
            .toList();
    return isBlank().not().and(Expr.any(others));
  }

  /** Whether both of two inputs have it. */
  public Expr isMatched() {
    return has(0).and(hasPartner(0));
  }

  /** Whether it is on several rows, of whichever inputs. */
  public Expr isShared() {
    return isBlank().not().and(allRows().exceeds(1));
  }

  /** The rows, of a plan with the input's keys, whose key passes the test, beside its counts. */
  public Plan rowsWhere(int input, Plan rows, Expr test) {
    return rows.innerJoin(plan.filter(test), keys.belonging(keys.input(input).keys(), keyFields));
  }

  public Plan rowsWhere(int input, Expr test) {
    return rowsWhere(input, keys.input(input).plan(), test);
  }

  /**
   * Each key of a plan with the fields of the key counts, beside the input's leading row for it.
   */
  public Plan withLead(Plan groups, int input) {
    KeyedInput keyed = keys.input(input);
    return groups.leftJoin(keyed.table().plan(), lead(input), keyed.position());
  }

  /** Stops at the input's first key that passes the test; the row has the values, then the key. */
  public void refuse(
      Scope scope,
      int input,
      Expr test,
      List<? extends Expr> values,
      Function<ResultRow, Problem> problem) {
    Plan offending = plan.filter(test.and(has(input)));
    List<Expr> shown = Lists.concat(values, keys.input(input).spellings());
    scope.guard(
        Select.of(withLead(offending, input), shown, List.of(Order.by(lead(input))))
            .unlessEmpty(offending),
        problem);
  }

  /** What becomes of the rows of an input that is only matched, and never cut. */
  public RowCounts rowCounts(int input, CountQuery tally) {
    return rowCounts(input, tally, rows(input), keys.input(input).plan());
  }

  /** Likewise, where only some rows are kept: so many of each key, which the plan holds. */
  public RowCounts rowCounts(int input, CountQuery tally, Expr kept, Plan keptRows) {
    return RowCounts.of(keys.input(input).input())
        .with(RowOutcome.MATCHED, tally.sum(kept, hasPartner(input)))
        .with(RowOutcome.BLANK_KEY, tally.sum(kept, isBlank()))
        .with(RowOutcome.UNMATCHED, tally.sum(kept, isBlank().not().and(hasPartner(input).not())))
        .with(RowOutcome.LOOSE, spellings.loose(input, keptRows));
  }
}
