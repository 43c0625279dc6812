package dev.tenon.step.join;

import dev.tenon.expr.CommonType;
import dev.tenon.expr.Field;
import dev.tenon.expr.Operand;
import dev.tenon.expr.Order;
import dev.tenon.expr.Value;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import dev.tenon.step.Scope;
import dev.tenon.step.keys.FoldedKeys;
import dev.tenon.step.keys.KeyedInput;
import dev.tenon.step.lineage.ColumnDerivation;
import dev.tenon.step.lineage.StepLineage;
import dev.tenon.step.lineage.ValueConflicts;
import dev.tenon.value.Names;
import dev.tenon.yaml.Entry;
import dev.tenon.yaml.Pairs;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out a join's columns: which of them two sides share, and whose value wins. */
final class JoinColumns {
  private final Scope scope;
  private final Join join;
  private final Join.How how;
  private final KeyedInput left;
  private final KeyedInput right;
  private final List<TableColumn> rightRest;
  private final ValueConflicts conflicts = new ValueConflicts();

  /** The right's columns, other than its keys, that have a left column's name. */
  private final Map<TableColumn, TableColumn> namesakes = new HashMap<>();

  JoinColumns(Scope scope, Join join, FoldedKeys keys, Join.How how) {
    this.scope = scope;
    this.join = join;
    this.how = how;
    left = keys.input(0);
    right = keys.input(1);
    rightRest =
        right.table().columns().stream()
            .filter(column -> !right.columns().contains(column))
            .toList();
    int[] partners =
        left.table().names().lineUp(rightRest.stream().map(TableColumn::name).toList());
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] >= 0) {
        namesakes.put(left.table().columns().get(partners[i]), rightRest.get(i));
      }
    }
  }

  ColumnList columns() {
    Map<TableColumn, Integer> winners = winners();
    ColumnList columns = new ColumnList();
    Set<TableColumn> fused = new HashSet<>();
    for (TableColumn column : left.table().columns()) {
      int key = left.columns().indexOf(column);
      Integer winner = winners.get(column);
      TableColumn namesake = namesakes.get(column);
      if (key >= 0 && how.keeps(1)) {
        TableColumn ofRight = right.columns().get(key);
        StepLineage.of(scope)
            .add(
                columns.add(column.name(), firstFilled(column, ofRight, 0)),
                ColumnDerivation.choosing(
                    "the left's key, or the right's where there is no left row",
                    List.of(column, ofRight)));
      } else if (winner != null && namesake != null) {
        addPreferred(columns, column, namesake, winner);
        fused.add(namesake);
      } else {
        columns.add(how.keeps(1) ? column.mayBeBlank() : column);
        if (key >= 0) {
          StepLineage.of(scope)
              .add(column, ColumnDerivation.matching(column, right.columns().get(key)));
        }
      }
    }
    Names leftNames = left.table().names();
    rightRest.forEach(column -> columns.reserve(column.name()));
    for (TableColumn column : rightRest) {
      if (!fused.contains(column)) {
        boolean clash = !leftNames.find(column.name()).isEmpty();
        TableColumn named =
            clash
                ? column.named(columns.suffixed(column.name(), join.join().get(1).value()))
                : column;
        columns.add(how.keeps(0) ? named.mayBeBlank() : named);
      }
    }
    return columns;
  }

  private void addPreferred(
      ColumnList columns, TableColumn ofLeft, TableColumn ofRight, int winner) {
    Value value = firstFilled(ofLeft, ofRight, winner);
    List<TableColumn> candidates = new ArrayList<>(List.of(ofLeft, ofRight));
    List<ValueConflicts.Offer> offers =
        new ArrayList<>(
            List.of(
                new ValueConflicts.Offer(left.input().name(), operand(left, ofLeft)),
                new ValueConflicts.Offer(right.input().name(), operand(right, ofRight))));
    Collections.rotate(candidates, winner);
    Collections.rotate(offers, winner);
    conflicts.add(ofLeft.name(), value, offers);
    StepLineage.of(scope)
        .add(
            columns.add(ofLeft.name(), value),
            ColumnDerivation.choosing("prefer: " + offers.get(0).input(), candidates));
  }

  Table conflicts(Plan pairs, List<Field> identity) {
    Map<String, Value> keys = new LinkedHashMap<>();
    left.columns().forEach(key -> keys.put(key.name(), key.value()));
    return conflicts.table(scope, pairs, keys, Order.byAll(identity), identity);
  }

  private Value firstFilled(TableColumn ofLeft, TableColumn ofRight, int winner) {
    List<Operand> operands =
        new ArrayList<>(List.of(operand(left, ofLeft), operand(right, ofRight)));
    Collections.rotate(operands, winner);
    return scope
        .attempt(() -> CommonType.firstFilled(operands, CommonType.Mixing.ALWAYS))
        .orElse(Value.BLANK);
  }

  private static Operand operand(KeyedInput side, TableColumn column) {
    return new Operand(
        column.value(), side.input().name() + "." + column.name(), side.input().span());
  }

  /**
   * For each of the left's columns that {@code prefer} covers, the index of the input that wins.
   */
  private Map<TableColumn, Integer> winners() {
    Map<TableColumn, Integer> winners = new HashMap<>();
    Pairs prefer = join.prefer();
    if (prefer == null) {
      return winners;
    }
    List<TableColumn> shared =
        left.table().columns().stream()
            .filter(column -> namesakes.containsKey(column) && !left.columns().contains(column))
            .toList();
    if (!prefer.mapped()) {
      int winner = side(prefer.entries().get(0).value());
      shared.forEach(column -> winners.put(column, winner));
      return winners;
    }
    for (Entry<Text> entry : prefer.entries()) {
      Optional<TableColumn> column =
          left.input().find(entry.key().value()).filter(shared::contains);
      int winner = side(entry.value());
      column.ifPresentOrElse(
          found -> winners.put(found, winner),
          () ->
              scope.report(
                  entry
                      .key()
                      .problem(
                          Wording.quoted(entry.key().value())
                              + " is not a column that both inputs have, besides their keys")
                      .withHint(
                          Suggestions.hint(
                              entry.key().value(),
                              shared.stream().map(TableColumn::name).toList(),
                              "shared columns"))));
    }
    return winners;
  }

  private int side(Text name) {
    List<String> names = List.of(left.input().name(), right.input().name(), "left", "right");
    if (!names.contains(name.value())) {
      scope.report(
          name.problem(Wording.quoted(name.value()) + " is not an input of this join")
              .withHint(Suggestions.hint(name.value(), names.subList(0, 2), "inputs")));
    }
    return Math.max(0, names.indexOf(name.value())) % 2;
  }
}
