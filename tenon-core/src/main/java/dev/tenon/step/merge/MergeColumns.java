package dev.tenon.step.merge;

import dev.tenon.expr.CommonType;
import dev.tenon.expr.CompiledExpression;
import dev.tenon.expr.CompiledExpression.Role;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Operand;
import dev.tenon.expr.Value;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Problems;
import dev.tenon.step.ColumnAlignment;
import dev.tenon.step.Scope;
import dev.tenon.step.lineage.ColumnDerivation;
import dev.tenon.step.lineage.ColumnDerivation.Reading;
import dev.tenon.step.lineage.StepLineage;
import dev.tenon.step.lineage.ValueConflicts;
import dev.tenon.step.lineage.ValueConflicts.Offer;
import dev.tenon.step.reshape.ColumnChanges;
import dev.tenon.value.Names;
import dev.tenon.yaml.Code;
import dev.tenon.yaml.Entry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out a merge's columns, noting how each is made and where inputs may disagree. */
final class MergeColumns {
  private static final String KEY_RULE = "the key, as the first input that has it spells it";
  private static final String FUSED_KEY_RULE = "the group's first filled value";
  private static final Pattern KEY = Pattern.compile("_key\\[(\\d+)]");

  private final Scope scope;
  private final List<MergeInput> inputs;
  private final MergeEnvironment environment;
  private final ColumnList columns = new ColumnList();
  private final ValueConflicts conflicts = new ValueConflicts();
  private final Map<String, Value> keys = new LinkedHashMap<>();

  MergeColumns(Scope scope, List<MergeInput> inputs) {
    this.scope = scope;
    this.inputs = inputs;
    environment = new MergeEnvironment(inputs, scope.span());
    List<TableColumn> names = inputs.get(0).keyed().columns();
    for (TableColumn key : names) {
      // Keys that cannot be put together have been reported as keys.
      keys.put(
          key.name(),
          new Problems()
              .attempt(() -> environment.key(names.indexOf(key) + 1, scope.span()))
              .orElse(Value.BLANK));
    }
  }

  /** Under the first input's names. */
  Map<String, Value> keys() {
    return keys;
  }

  ValueConflicts conflicts() {
    return conflicts;
  }

  ColumnList these(List<Entry<Code>> entries) {
    for (Entry<Code> entry : entries) {
      CompiledExpression expression = scope.compile(entry.value(), environment);
      TableColumn column = columns.add(ColumnChanges.newName(entry.key()), expression.value());
      StepLineage.derive(
          scope, column, ColumnDerivation.of(expression, use -> readings(use, expression)));
      conflicts.add(
          column.name(),
          expression.chosen(),
          expression.alternatives().stream().flatMap(this::offer).toList());
    }
    return columns;
  }

  private Stream<Reading> readings(CompiledExpression.Use use, CompiledExpression expression) {
    Matcher key = KEY.matcher(use.name());
    return key.matches() && !environment.has(use.name(), true)
        ? keyReadings(Integer.parseInt(key.group(1)) - 1, use.role())
        : Stream.of(ColumnDerivation.reading(environment.names(), use, expression));
  }

  /** An alternative is an input's offer if it names that input's columns only. */
  private Stream<Offer> offer(CompiledExpression.Alternative alternative) {
    List<Integer> owners =
        alternative.names().stream()
            .map(name -> environment.names().find(name, scope.span()).input())
            .distinct()
            .toList();
    return owners.size() == 1
        ? Stream.of(new Offer(nameOf(owners.get(0)), alternative.operand()))
        : Stream.of();
  }

  /** The keys, then every other column by name, from the first input that has a value. */
  ColumnList everyColumn() {
    List<String> keyNames =
        inputs.get(0).keyed().columns().stream().map(TableColumn::name).toList();
    String rule = inputs.get(0).isClustered() ? FUSED_KEY_RULE : KEY_RULE;
    keys.forEach(
        (name, value) -> {
          List<Reading> read = keyReadings(keyNames.indexOf(name), Role.CANDIDATE).toList();
          StepLineage.derive(scope, columns.add(name, value), new ColumnDerivation(rule, read));
        });
    ColumnAlignment others =
        new ColumnAlignment(inputs.stream().map(input -> input.keyed().otherColumns()).toList());
    others.names().forEach(columns::reserve);
    Names taken = new Names(keyNames);
    for (int column = 0; column < others.names().size(); column++) {
      String name = others.names().get(column);
      int owner = others.members(column).keySet().iterator().next();
      boolean clash = owner > 0 && !taken.find(name).isEmpty();
      addFirstFilled(clash ? columns.suffixed(name, nameOf(owner)) : name, others.members(column));
    }
    return columns;
  }

  private void addFirstFilled(String name, Map<Integer, TableColumn> members) {
    List<Offer> offers = new ArrayList<>();
    members.forEach(
        (input, own) ->
            offers.add(new Offer(nameOf(input), environment.operand(inputs.get(input), own))));
    List<Operand> values = offers.stream().map(Offer::value).toList();
    Value value =
        scope
            .attempt(() -> CommonType.firstFilled(values, CommonType.Mixing.ALWAYS))
            .orElse(Value.BLANK);
    conflicts.add(name, value, offers);
    StepLineage.derive(
        scope,
        columns.add(name, value),
        ColumnDerivation.choosing(
            "the first input that has a value", List.copyOf(members.values())));
  }

  private Stream<Reading> keyReadings(int part, Role role) {
    boolean uncut = inputs.get(0).isClustered();
    return inputs.stream()
        .map(input -> input.keyed().columns().get(part).field())
        .map(key -> new Reading(key, role, null, Expr.TRUE, uncut));
  }

  private String nameOf(int input) {
    return inputs.get(input).keyed().name();
  }
}
