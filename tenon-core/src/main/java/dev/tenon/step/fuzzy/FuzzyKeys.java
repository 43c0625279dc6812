package dev.tenon.step.fuzzy;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.match.fuzzy.FuzzyRoutine.ResultKind;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Count;
import dev.tenon.plan.JoinCondition;
import dev.tenon.plan.Lists;
import dev.tenon.plan.Plan;
import dev.tenon.plan.TableColumn;
import dev.tenon.step.Lowered;
import dev.tenon.step.Scope;
import dev.tenon.step.keys.FoldedKeys;
import dev.tenon.step.keys.KeyCounts;
import dev.tenon.step.keys.KeyRules;
import dev.tenon.step.keys.KeyedInput;
import dev.tenon.step.keys.RowClusters;
import dev.tenon.step.lineage.StepLineage;
import java.util.ArrayList;
import java.util.List;

/** Groups the rows of a merge or dedupe whose keys are equal or alike. */
public final class FuzzyKeys {
  private final FoldedKeys compared;
  private final Field list = new Field("list");
  private final Field row = new Field("row");

  /** Sorts by input, then by the input's ranking. */
  private final Field turn = new Field("turn");

  private final Field keyless = new Field("keyless");

  /** A row's own id where a blank keeps its key from being equal to any. */
  private final Field apart = new Field("apart");

  private final List<Field> folded;
  private final List<Field> cells;
  private final FuzzyTables tables;
  private final FoldedKeys keys;

  public FuzzyKeys(
      Scope scope, FuzzyOptions options, List<KeyedInput.Request> requests, KeyRules rules) {
    compared =
        FoldedKeys.forMatching(
            scope, requests.stream().map(KeyedInput.Request::withoutDoubts).toList(), rules);
    folded = compared.parts().stream().map(part -> new Field("key")).toList();
    cells = compared.parts().stream().map(part -> new Field("cell")).toList();
    Plan rows = stack();

    // Each input's distinct keys, each known by its first row.
    List<Field> exact = Lists.concat(List.of(list, apart), folded);
    List<Assignment> groups = Assignment.copies("key", exact);
    List<Assignment> firsts = new ArrayList<>(List.of(Assignment.of("first", Op.MIN.of(row))));
    cells.forEach(cell -> firsts.add(Assignment.of("cell", Op.FIRST.of(cell, row))));
    Plan distinct = new Plan.Aggregate(rows.filter(keyless.not()), groups, firsts);
    List<Expr> fed = new ArrayList<>(Assignment.fields(groups));
    fed.addAll(1, Assignment.fields(firsts));
    List<FuzzyPairs.Side> sides =
        compared.inputs().stream()
            .map(keyed -> new FuzzyPairs.Side(keyed.input(), keyed.columns()))
            .toList();
    List<Plan.Union.Branch> feed = List.of(new Plan.Union.Branch(distinct, fed));
    FuzzyPairs pairs = new FuzzyPairs(scope, options, sides, cells.size(), feed, null);
    tables = new FuzzyTables(pairs);

    Field first = firsts.get(0).field();
    Assignment leader = Assignment.of("leader", Op.COALESCE.of(pairs.other, row));
    Plan led =
        rows.leftJoin(distinct, JoinCondition.of(exact, Assignment.fields(groups), true))
            .leftJoin(pairs.those(ResultKind.MEMBER), first, pairs.one)
            .with(leader);
    keys = clusters(led, leader.field(), first).applyTo(compared, this::isKeyless);
    compared.inputs().forEach(keyed -> StepLineage.of(scope).explainTieAt(keyed.columns().get(0)));
  }

  /** With {@code match}, a placeholder is equal to itself, as it always is. */
  private Expr isBlank(TableColumn column) {
    return (compared.rules().match() == null ? FuzzyOptions.cell(column) : column.field())
        .isBlank();
  }

  private Expr isKeyless(KeyedInput keyed) {
    return compared.rules().blanksMatch()
        ? Expr.FALSE
        : Expr.all(keyed.columns().stream().map(this::isBlank).toList());
  }

  private Plan stack() {
    List<Plan.Union.Branch> branches = new ArrayList<>();
    for (KeyedInput keyed : compared.inputs()) {
      int input = branches.size();
      Expr id = RowClusters.rowId(input, keyed.position());
      Assignment rank =
          Assignment.of(
              "rank",
              keyed.isSorted() ? Expr.rowNumber(List.of(), keyed.ranking()) : keyed.position());
      Expr lacking =
          compared.rules().blanksMatch()
              ? Expr.FALSE
              : Expr.any(keyed.columns().stream().map(this::isBlank).toList());
      Expr ownTurn = RowClusters.rowId(input, rank.field());
      Expr ownApart = Op.IF.of(lacking, id, Expr.whole(-1));
      List<Expr> values =
          Lists.concat(
              List.of(Expr.whole(input), id, ownTurn, isKeyless(keyed), ownApart), keyed.keys());
      keyed.columns().forEach(column -> values.add(FuzzyOptions.cell(column)));
      branches.add(new Plan.Union.Branch(keyed.plan().with(rank), values));
    }
    return new Plan.Union(
        Lists.concat(List.of(list, row, turn, keyless, apart), folded, cells), branches);
  }

  /** Groups are numbered in the order of their first filled keys, with the keyless last. */
  private RowClusters clusters(Plan rows, Field leader, Field first) {
    Assignment group = Assignment.of("group", leader);
    Assignment last = Assignment.of("last", Op.MIN.of(turn.onlyIf(keyless)));
    List<Assignment> measures = new ArrayList<>(List.of(last));
    List<Expr> order = new ArrayList<>(List.of(Op.COALESCE.of(last.field(), Expr.whole(-1))));
    for (int part = 0; part < folded.size(); part++) {
      Assignment key = Assignment.of("key", Op.FIRST.of(folded.get(part), turn));
      measures.add(key);
      order.add(compared.parts().get(part).ordering().apply(key.field()));
    }
    measures.stream()
        .map(Assignment::field)
        .filter(key -> !order.contains(key))
        .forEach(order::add);
    order.add(group.field());
    Assignment number = Assignment.of("number", Expr.rowNumber(List.of(), Order.byAll(order)));
    Plan numbered = new Plan.Aggregate(rows, List.of(group), measures).with(number);
    FuzzyTables.Notes notes = tables.ofRows();
    Plan grouped = rows.innerJoin(numbered, leader, group.field());
    return new RowClusters(
        grouped.leftJoin(notes.plan(), first, notes.keys().get(0)),
        row,
        number.field(),
        notes.text());
  }

  public FoldedKeys keys() {
    return keys;
  }

  /** Counts those of an input's rows that have partners, but none spelled as they are. */
  public Count loose(KeyCounts keyCounts, int input, Plan rows) {
    Plan loose = keyCounts.rowsWhere(input, rows, keyCounts.hasPartner(input));
    for (int other = 0; other < keys.inputs().size(); other++) {
      if (other != input) {
        List<Assignment> theirs = Assignment.copies("theirs", spelling(other));
        loose =
            loose.join(
                Plan.Join.How.ANTI,
                keys.input(other).plan().select(theirs),
                JoinCondition.of(spelling(input), Assignment.fields(theirs), true));
      }
    }
    return Count.rowsOf(loose);
  }

  private List<Field> spelling(int input) {
    KeyedInput keyed = keys.input(input);
    return Lists.concat(keyed.keys(), keyed.spellings());
  }

  public Lowered addTablesTo(Scope scope, Lowered step) {
    return tables.addTo(scope, step);
  }
}
