package dev.tenon.step.merge;

import dev.tenon.expr.Comparisons;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.StorageType;
import dev.tenon.expr.Value;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Plan;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.Select;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.step.Scope;
import dev.tenon.step.keys.FoldedKeys;
import dev.tenon.step.keys.KeyCounts;
import dev.tenon.step.keys.KeyRules;
import dev.tenon.step.keys.KeyedInput;
import dev.tenon.step.keys.RowClusters;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One of the keys of {@link AnyKeyGrouping}: which of its values are shared, and the checks on
 * them.
 */
final class AlternativeKey {
  private final List<Expr> usable = new ArrayList<>();
  private final KeyCounts keyCounts;
  private final Assignment first;
  private final Assignment size;
  private final Plan values;
  private final Field shared = new Field("shared");
  private final Field sharers = new Field("sharers");
  private final Field held = new Field("held");

  AlternativeKey(FoldedKeys compared, int part, List<Text> ignore) {
    boolean exact = compared.rules().match() == KeyRules.Match.EXACT;
    List<KeyedInput> inputs = new ArrayList<>();
    for (KeyedInput keyed : compared.inputs()) {
      TableColumn column = keyed.columns().get(part);
      Expr links = column.field().isFilled().and(isAmong(column, ignore, exact).not());
      usable.add(links);
      List<Field> key = List.of(keyed.keys().get(part));
      Plan rows = keyed.plan().filter(links);
      inputs.add(new KeyedInput(keyed.input(), rows, key, List.of(column), keyed.table().order()));
    }
    keyCounts =
        new KeyCounts(
            new FoldedKeys(inputs, List.of(compared.parts().get(part)), compared.rules(), false));
    List<Expr> leads =
        IntStream.range(0, inputs.size())
            .mapToObj(input -> RowClusters.rowId(input, keyCounts.lead(input)))
            .toList();
    first = Assignment.of("first row", Expr.firstFilled(leads));
    size = Assignment.of("rows", keyCounts.allRows());
    values = keyCounts.plan().filter(keyCounts.isShared()).with(first, size);
  }

  static Expr isAmong(TableColumn column, List<Text> words, boolean exact) {
    if (words.isEmpty()) {
      return Expr.FALSE;
    }
    List<Value> values = new ArrayList<>(List.of(column.value()));
    words.forEach(word -> values.add(Value.anyText(Expr.text(word.value()))));
    if (exact) {
      return Op.IN.of(values.stream().map(Value::text).toList());
    }
    return Op.IN.of(
        values.stream()
            .map(Comparisons::loosely)
            .map(text -> column.type().kind().isTemporal() ? withoutMidnight(text) : text)
            .toList());
  }

  private static Expr withoutMidnight(Expr moment) {
    return Op.REGEX_REPLACE.of(moment, Expr.text(" 00:00:00$"), Expr.text(""));
  }

  void refuseDoubts(Scope scope) {
    keyCounts.spellings().refuseDoubtfulMatches(scope, keyCounts.isShared());
    for (int input = 0; input < usable.size(); input++) {
      keyCounts.spellings().refuseDoubt(scope, input, Expr.TRUE);
    }
  }

  /** Adds what {@link #values} and {@link #isShared} read to a plan with an input's keys. */
  Plan attachTo(Plan rows, int input) {
    FoldedKeys keys = keyCounts.keys();
    return rows.leftJoin(values, keys.matching(keys.input(input).keys(), keyCounts.keyFields()));
  }

  Expr isShared() {
    return first.field().isFilled();
  }

  /** What fills {@link #fields} for an input's rows. */
  List<Expr> values(int input) {
    Expr own = RowClusters.rowId(input, keyCounts.keys().input(input).position());
    return List.of(
        first.field(), size.field(), Op.COALESCE.of(first.field(), own.onlyIf(usable.get(input))));
  }

  List<Field> fields() {
    return List.of(shared, sharers, held);
  }

  /** The id of the first row that holds a row's value, unless no other row does. */
  Field shared() {
    return shared;
  }

  /**
   * Stops at a value that links too many rows. Those that agree in all their other keys count once,
   * since they would be a group without it.
   *
   * @param rows with the {@link #fields} of every alternative
   */
  void refuseOverShared(Scope scope, Plan rows, Field row, List<AlternativeKey> others, int most) {
    Assignment value = Assignment.of("value", shared);
    Expr hasNoOther = Expr.all(others.stream().map(other -> other.held.isBlank()).toList());
    List<Assignment> party =
        new ArrayList<>(List.of(value, Assignment.of("alone", row.onlyIf(hasNoOther))));
    others.forEach(other -> party.add(Assignment.of("other", other.held)));
    Assignment crowded = Assignment.of("value", value.field());
    Assignment parties = Assignment.of("parties", Op.COUNT_ROWS.of());
    Plan crowds =
        new Plan.Aggregate(
                new Plan.Aggregate(rows.filter(sharers.exceeds(most)), party, List.of()),
                List.of(crowded),
                List.of(parties))
            .filter(parties.field().exceeds(most));
    Plan suspects = values.filter(size.field().exceeds(most));
    Plan found = suspects.innerJoin(crowds, first.field(), crowded.field());
    List<Expr> shown =
        new ArrayList<>(List.of(size.field().cast(StorageType.WHOLE), parties.field()));
    for (int input = 0; input < usable.size(); input++) {
      found = keyCounts.withLead(found, input);
      shown.addAll(keyCounts.keys().input(input).spellings());
    }
    List<Order> largestFirst = List.of(new Order(parties.field(), true), Order.by(first.field()));
    scope.guard(Select.of(found, shown, largestFirst).unlessEmpty(suspects), this::crowd);
  }

  private Problem crowd(ResultRow row) {
    List<String> spellings = row.from(2);
    int input = 0;
    while (spellings.get(input).isEmpty()) {
      input++;
    }
    String value = spellings.get(input);
    TableColumn column = keyCounts.keys().input(input).columns().get(0);
    return Problem.of(
            "the %s %s is shared by %s, and would fuse them all into one"
                .formatted(
                    Wording.printable(column.name()),
                    column.cite(value),
                    Wording.count(row.number(0), "row")))
        .withHint(
            "if it identifies no one, add ignore: [%s]; if the rows do belong together, max_shared: %s"
                .formatted(Wording.quoted(value), row.text(1)));
  }
}
