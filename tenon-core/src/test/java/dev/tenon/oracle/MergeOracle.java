package dev.tenon.oracle;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A merge, key by key. */
final class MergeOracle {
  private record Input(String name, Sheet sheet, List<String> sort, int most, boolean required) {}

  private record Reduced(Input input, Reduction reduction) {}

  private final Trial trial;
  private final List<Input> inputs = new ArrayList<>();
  private final KeyRule rule;
  private final Map<String, Reduced> reductions = new LinkedHashMap<>();

  MergeOracle(Dice dice, Trial trial) {
    this.trial = trial;
    boolean ownColumns = dice.chance(60);
    Map<String, Object> merge = new LinkedHashMap<>();
    for (String name : List.of("a", "b", "c").subList(0, dice.between(1, 3))) {
      Sheet sheet = dice.table(name);
      if (!ownColumns && !inputs.isEmpty()) {
        // A date beside timestamps would be written as one.
        sheet = new Sheet(sheet.columnsBut(List.of("at")), sheet.rows());
      }
      List<String> sort = new ArrayList<>(dice.sortItems(0));
      sort.removeIf(item -> item.startsWith("at") && !ownColumns);
      int most = dice.pick(ownColumns ? List.of(0, 0, 1, 2) : List.of(0, 1, 1, 1, 1, 1));
      inputs.add(new Input(name, trial.input(name, sheet), sort, most, dice.chance(15)));
      merge.put(name, options(dice.keys(), sort, most, inputs.get(inputs.size() - 1).required()));
    }
    trial.option("merge", merge);
    rule = KeyRule.choose(dice, trial);
    if (ownColumns) {
      Map<String, String> columns = new LinkedHashMap<>();
      dice.keys().forEach(key -> columns.put(key, "_key[" + (columns.size() + 1) + "]"));
      Reduction.choose(dice)
          .forEach(
              (name, reduction) -> {
                Input input = dice.pick(inputs);
                reductions.put(name, new Reduced(input, reduction));
                columns.put(name, reduction.expression(input.name() + "."));
              });
      trial.option("columns", columns);
    }
  }

  static Map<String, Object> options(
      List<String> keys, List<String> sort, int most, boolean required) {
    Map<String, Object> options = new LinkedHashMap<>(Map.of("key", keys));
    options.put("required", required);
    if (!sort.isEmpty()) {
      options.put("sort", sort);
    }
    if (most > 0) {
      options.put("max_per_group", most);
    }
    return options;
  }

  void predict() {
    List<Map<String, String>> all =
        inputs.stream().flatMap(input -> input.sheet().rows().stream()).toList();
    List<Map<String, String>> keys =
        rule.groups(all).stream().map(group -> group.get(0)).sorted(rule.order()).toList();
    List<Map<String, String>> rows = new ArrayList<>();
    List<Map<String, String>> wanted = new ArrayList<>();
    for (Map<String, String> key :
        Sheet.concat(keys, all.stream().filter(rule::isBlank).toList())) {
      if (inputs.stream().noneMatch(input -> input.required() && group(input, key).isEmpty())) {
        checkKey(key, all);
        rows.add(merged(key));
        wanted.add(key);
      }
    }
    Stream<String> others =
        reductions.isEmpty()
            ? inputs.stream().flatMap(input -> input.sheet().columns().stream())
            : reductions.keySet().stream();
    trial.gives(
        new Sheet(Stream.concat(rule.columns().stream(), others).distinct().toList(), rows));
    trial.givesSources(
        row -> wanted.indexOf(rule.isBlank(row) ? row : rule.partners(row, all).get(0)));
    inputs.forEach(this::account);
  }

  private void checkKey(Map<String, String> key, List<Map<String, String>> all) {
    inputs.forEach(input -> rule.checkSpellings(rule.partners(key, input.sheet().rows()), trial));
    for (int one = 0; one < inputs.size(); one++) {
      for (int other = 0; other < one; other++) {
        rule.checkAcross(
            key, inputs.get(one).sheet().rows(), inputs.get(other).sheet().rows(), trial);
      }
    }
    if (rule.partners(key, all).size() > 1) {
      rule.checkPlaceholder(key, trial);
    }
  }

  /** The input's rows for the key of a row, sorted and cut. */
  private List<Map<String, String>> group(Input input, Map<String, String> key) {
    List<Map<String, String>> rows =
        input.sheet().where(row -> row.equals(key) || rule.same(row, key)).rows();
    int kept = input.most() == 0 ? rows.size() : Math.min(input.most(), rows.size());
    return Values.sorted(rows, input.sort()).subList(0, kept);
  }

  private Map<String, String> merged(Map<String, String> key) {
    Map<String, String> row = new HashMap<>();
    for (Input input : inputs) {
      List<Map<String, String>> group = group(input, key);
      if (group.isEmpty()) {
        continue;
      }
      rule.columns().forEach(column -> row.putIfAbsent(column, group.get(0).get(column)));
      if (reductions.isEmpty()) {
        for (String column : input.sheet().columnsBut(rule.columns())) {
          List<String> cells = Values.filled(Sheet.column(group, column));
          trial.stopsIf(Values.countDistinct(cells) > 1, "max_per_group");
          cells.forEach(cell -> row.putIfAbsent(column, cell));
        }
      }
    }
    reductions.forEach((name, of) -> row.put(name, of.reduction().of(group(of.input(), key))));
    return row;
  }

  private void account(Input input) {
    List<Map<String, String>> others =
        inputs.stream()
            .filter(other -> !other.equals(input))
            .flatMap(other -> other.sheet().rows().stream())
            .toList();
    Sheet kept = input.sheet().where(row -> group(input, row).contains(row));
    Sheet duplicates = input.sheet().where(row -> !kept.rows().contains(row));
    Sheet unmatched = kept.where(row -> rule.partners(row, others).isEmpty());
    trial.givesSide("duplicates." + input.name(), duplicates);
    trial.givesSide("unmatched." + input.name(), unmatched);
    trial.counts(input.name(), "matched", kept.rows().size() - unmatched.rows().size());
    trial.counts(input.name(), "blankKey", kept.where(rule::isBlank).rows().size());
    trial.counts(input.name(), "duplicates", duplicates.rows().size());
  }
}
