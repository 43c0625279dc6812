package dev.tenon.oracle;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A merge or a dedupe with {@code any_key}, whose groups grow by comparing every pair of rows. */
final class AnyKeyOracle {
  private record Input(String name, Sheet sheet, List<String> sort, int most, boolean required) {}

  private final Dice dice;
  private final Trial trial;
  private final List<String> keys;
  private final List<Input> inputs = new ArrayList<>();
  private final List<Map<String, String>> all = new ArrayList<>();
  private String match = "";
  private List<String> ignored = List.of();

  AnyKeyOracle(Dice dice, Trial trial) {
    this.dice = dice;
    this.trial = trial;
    keys =
        dice.shuffled(List.of("email", "phone", "key"))
            .subList(0, dice.pick(List.of(1, 2, 2, 2, 3)));
  }

  void dedupe() {
    trial.option("dedupe", keys);
    Input input = add("a", trial.option("sort", dice.sortItems(0)), 1, false);
    List<List<Map<String, String>>> groups = groups();
    List<Map<String, String>> leads =
        groups.stream().map(group -> kept(input, group).get(0)).toList();
    Sheet result = input.sheet().where(leads::contains);
    trial.gives(result);
    trial.givesSide("duplicates.a", input.sheet().where(row -> !leads.contains(row)));
    trial.givesSources(row -> result.rows().indexOf(kept(input, groupOf(row, groups)).get(0)));
    trial.counts("a", "duplicates", all.size() - leads.size());
    trial.counts("a", "blankKey", result.where(this::isKeyless).rows().size());
  }

  void merge() {
    Map<String, Object> merge = trial.option("merge", new LinkedHashMap<>());
    for (String name : List.of("a", "b", "c").subList(0, dice.between(1, 3))) {
      Input input = add(name, dice.sortItems(0), dice.pick(List.of(0, 0, 1, 2)), dice.chance(15));
      merge.put(name, MergeOracle.options(keys, input.sort(), input.most(), input.required()));
    }
    List<List<Map<String, String>>> groups = groups();
    List<List<Map<String, String>>> wanted = groups.stream().filter(this::isWanted).toList();
    List<Map<String, String>> rows = new ArrayList<>();
    wanted.forEach(group -> rows.add(firstFilledKeys(group)));
    Map<String, String> columns = trial.option("columns", new LinkedHashMap<>());
    keys.forEach(key -> columns.put(key, "_key[" + (columns.size() + 1) + "]"));
    Reduction.choose(dice)
        .forEach(
            (name, reduction) -> {
              Input input = dice.pick(inputs);
              columns.put(name, reduction.expression(input.name() + "."));
              for (int row = 0; row < rows.size(); row++) {
                rows.get(row).put(name, reduction.of(kept(input, wanted.get(row))));
              }
            });
    // So that no row is all blank.
    columns.put("used", "count()");
    for (int row = 0; row < rows.size(); row++) {
      List<Map<String, String>> group = wanted.get(row);
      int used = inputs.stream().mapToInt(input -> kept(input, group).size()).sum();
      rows.get(row).put("used", String.valueOf(used));
    }
    trial.gives(new Sheet(List.copyOf(columns.keySet()), rows));
    trial.givesSources(row -> wanted.indexOf(groupOf(row, groups)));
    inputs.forEach(input -> account(input, groups));
  }

  private Input add(String name, List<String> sort, int most, boolean required) {
    Sheet sheet = dice.table(name);
    int values = dice.pick(List.of(4, 15, 40));
    String host = dice.pick("@x", "@x", "@X");
    String zeros = dice.pick("", "", "00");
    for (Map<String, String> row : sheet.rows()) {
      row.put(
          "email",
          dice.chance(25) ? "" : "e" + dice.between(1, values) + (dice.chance(3) ? "@X" : host));
      row.put("phone", dice.chance(25) ? "" : zeros + dice.between(1, values));
    }
    sheet = new Sheet(Sheet.concat(List.of("email", "phone"), sheet.columns()), sheet.rows());
    all.addAll(sheet.rows());
    inputs.add(new Input(name, trial.input(name, sheet), sort, most, required));
    return inputs.get(inputs.size() - 1);
  }

  /** Chooses the options for keys, and gives the groups in order of first appearance. */
  private List<List<Map<String, String>>> groups() {
    trial.option("any_key", true);
    match = trial.option("match", dice.pick("", "loose", "loose", "exact"));
    ignored = trial.option("ignore", dice.chance(30) ? List.of("E1@x", "2", "N/A") : List.of());
    String limit = trial.option("max_shared", dice.pick("", "", "4", "1000"));
    keys.forEach(key -> check(key, limit.isEmpty() ? 20 : Integer.parseInt(limit)));
    List<List<Map<String, String>>> groups = new ArrayList<>();
    for (Map<String, String> first : all) {
      if (groups.stream().noneMatch(group -> group.contains(first))) {
        List<Map<String, String>> group = new ArrayList<>(List.of(first));
        for (int next = 0; next < group.size(); next++) {
          Map<String, String> member = group.get(next);
          group.addAll(
              all.stream()
                  .filter(
                      row ->
                          !group.contains(row)
                              && keys.stream().anyMatch(key -> share(key, row, member)))
                  .toList());
        }
        groups.add(group);
      }
    }
    return groups;
  }

  private void check(String key, int limit) {
    List<String> others = keys.stream().filter(other -> !other.equals(key)).toList();
    for (List<Map<String, String>> sharers :
        rule(key).groups(all.stream().filter(row -> links(key, row)).toList())) {
      inputs.forEach(
          input -> rule(key).checkSpellings(input.sheet().where(sharers::contains).rows(), trial));
      for (int one = 0; one < inputs.size(); one++) {
        for (int other = 0; other < one; other++) {
          rule(key)
              .checkAcross(
                  sharers.get(0),
                  inputs.get(one).sheet().rows(),
                  inputs.get(other).sheet().rows(),
                  trial);
        }
      }
      if (sharers.size() > 1) {
        rule(key).checkPlaceholder(sharers.get(0), trial);
      }
      List<Map<String, String>> parties = new ArrayList<>();
      for (Map<String, String> row : sharers) {
        Predicate<Map<String, String>> agrees =
            party ->
                others.stream()
                    .allMatch(
                        other ->
                            share(other, row, party)
                                || !(links(other, row) || links(other, party)));
        if (others.stream().noneMatch(other -> links(other, row))
            || parties.stream().noneMatch(agrees)) {
          parties.add(row);
        }
      }
      trial.stopsIf(parties.size() > limit, "is shared by " + sharers.size() + " rows");
    }
  }

  private KeyRule rule(String key) {
    return new KeyRule(List.of(key), match, false, "");
  }

  private boolean links(String key, Map<String, String> row) {
    return !row.get(key).isEmpty()
        && ignored.stream().noneMatch(value -> rule(key).same(row, Map.of(key, value)));
  }

  private boolean share(String key, Map<String, String> one, Map<String, String> other) {
    return rule(key).same(one, other) && links(key, one);
  }

  private boolean isKeyless(Map<String, String> row) {
    return Values.filled(Sheet.cells(row, keys)).isEmpty();
  }

  private boolean isWanted(List<Map<String, String>> group) {
    return inputs.stream().noneMatch(input -> input.required() && kept(input, group).isEmpty());
  }

  private static List<Map<String, String>> groupOf(
      Map<String, String> row, List<List<Map<String, String>>> groups) {
    return groups.stream().filter(group -> group.contains(row)).findFirst().orElseThrow();
  }

  private static List<Map<String, String>> sorted(Input input, List<Map<String, String>> group) {
    return Values.sorted(input.sheet().where(group::contains).rows(), input.sort());
  }

  private static List<Map<String, String>> kept(Input input, List<Map<String, String>> group) {
    return sorted(input, group).stream()
        .limit(input.most() == 0 ? Long.MAX_VALUE : input.most())
        .toList();
  }

  private Map<String, String> firstFilledKeys(List<Map<String, String>> group) {
    Map<String, String> row = new HashMap<>();
    for (Input input : inputs) {
      for (String key : keys) {
        Values.filled(Sheet.column(sorted(input, group), key))
            .forEach(cell -> row.putIfAbsent(key, cell));
      }
    }
    return row;
  }

  private void account(Input input, List<List<Map<String, String>>> groups) {
    Sheet kept = input.sheet().where(row -> kept(input, groupOf(row, groups)).contains(row));
    Sheet duplicates = input.sheet().where(row -> !kept.rows().contains(row));
    Sheet unmatched = kept.where(row -> input.sheet().rows().containsAll(groupOf(row, groups)));
    trial.givesSide("duplicates." + input.name(), duplicates);
    trial.givesSide("unmatched." + input.name(), unmatched);
    trial.counts(input.name(), "matched", kept.rows().size() - unmatched.rows().size());
    trial.counts(input.name(), "blankKey", kept.where(this::isKeyless).rows().size());
    trial.counts(input.name(), "duplicates", duplicates.rows().size());
    trial.counts(
        input.name(), "dropped", kept.where(row -> !isWanted(groupOf(row, groups))).rows().size());
  }
}
