package dev.tenon.explain;

import dev.tenon.ledger.Findings;
import dev.tenon.plan.ResultRow;
import dev.tenon.step.lineage.DistinctKeys;
import dev.tenon.value.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds keys with no partner that almost have one. Each rule gives a key a few forms, such as the
 * key without its accents or less one letter, and only keys that share a form are compared. So
 * {@code Colombia} meets {@code Columbia} at {@code colmbia}, and no key is compared with all
 * others.
 */
final class NearMisses {
  private static final int EXAMPLES = 100;
  private static final int MOST_SEEKERS = 20_000;
  private static final int MOST_PER_FORM = 16;

  private final List<DistinctKey> keys = new ArrayList<>();
  private final Set<DistinctKey> paired = new HashSet<>();
  private final Set<List<Object>> noted = new HashSet<>();
  private final List<Findings.NearMiss> examples = new ArrayList<>();
  private final List<Findings.Mend> mends = new ArrayList<>();

  /** One number is as near to the next as any other. */
  static boolean arePossible(DistinctKeys keys) {
    return keys.sides().size() > 1
        && keys.sides().stream()
            .flatMap(side -> side.columns().stream())
            .map(column -> column.type().kind())
            .anyMatch(kind -> keys.exact() || kind == Kind.TEXT || kind.isTemporal());
  }

  /**
   * Searches each input's keys.
   *
   * @param cutShort whether an input has more keys than are given
   */
  void search(
      DistinctKeys lists,
      List<List<ResultRow>> rows,
      DateKeyFrequencies frequencies,
      boolean cutShort) {
    for (int input = 0; input < rows.size(); input++) {
      for (ResultRow row : rows.get(input)) {
        keys.add(DistinctKey.of(input, row));
      }
    }
    // A key that has no partner either is the likelier one.
    keys.sort(Comparator.comparing(DistinctKey::partnered));
    List<DistinctKey> seekers =
        keys.stream()
            .filter(key -> !key.partnered() && key.input() < lists.seekers())
            .limit(MOST_SEEKERS)
            .toList();
    for (NearMissRule rule : new NearMissRules(lists).all(frequencies.sharedPeriod())) {
      // Every day of a month is near its first; the advice on frequencies says that once.
      boolean told = frequencies.differIn(rule.parts());
      boolean any = false;
      Map<DistinctKey, List<DistinctKey>> candidates = candidates(rule, seekers);
      for (DistinctKey seeker : seekers) {
        List<DistinctKey> alike = candidates.getOrDefault(seeker, List.of());
        if (!alike.isEmpty() && paired.add(seeker)) {
          any = true;
          paired.add(alike.get(0));
          if (!told) {
            note(lists, rule, seeker, alike.get(0));
          }
        }
      }
      if (any) {
        RemedyTrial.of(lists, rule, keys, cutShort).ifPresent(mends::add);
      }
    }
  }

  private Map<DistinctKey, List<DistinctKey>> candidates(
      NearMissRule rule, List<DistinctKey> seekers) {
    Map<List<String>, List<DistinctKey>> byForm = new HashMap<>();
    for (DistinctKey seeker : seekers) {
      if (!paired.contains(seeker)) {
        for (List<String> form : seeker.forms(rule)) {
          byForm.computeIfAbsent(form, unused -> new ArrayList<>()).add(seeker);
        }
      }
    }
    Map<DistinctKey, List<DistinctKey>> candidates = new HashMap<>();
    Map<List<Object>, Integer> visits = new HashMap<>();
    for (DistinctKey key : byForm.isEmpty() ? List.<DistinctKey>of() : keys) {
      for (List<String> form : key.forms(rule)) {
        List<DistinctKey> alike = byForm.get(form);
        if (alike != null
            && visits.merge(List.of(key.input(), form), 1, Integer::sum) <= MOST_PER_FORM) {
          alike.stream()
              .filter(seeker -> seeker.isLike(key, rule))
              .forEach(
                  seeker ->
                      candidates.computeIfAbsent(seeker, unused -> new ArrayList<>()).add(key));
        }
      }
    }
    if (rule.guess() && !candidates.isEmpty()) {
      dropUnlikely(candidates, rule.parts().get(0));
    }
    return candidates;
  }

  /**
   * A guess must be the only one. And where an input has both spellings, they are two things, like
   * Iceland and Ireland, unless the odd one is much the rarer.
   */
  private void dropUnlikely(Map<DistinctKey, List<DistinctKey>> candidates, int part) {
    Map<List<Object>, Long> rows = new HashMap<>();
    keys.forEach(key -> rows.merge(value(key.input(), key, part), key.rows(), Long::sum));
    Map<List<Object>, Set<String>> claimants = new HashMap<>();
    candidates.forEach(
        (seeker, alike) ->
            claimants
                .computeIfAbsent(value(seeker.input(), alike.get(0), part), k -> new HashSet<>())
                .add(seeker.folded().get(part)));
    candidates
        .entrySet()
        .removeIf(
            entry -> {
              DistinctKey seeker = entry.getKey();
              DistinctKey other = entry.getValue().get(0);
              long own = rows.getOrDefault(value(seeker.input(), seeker, part), 0L);
              long twin = rows.getOrDefault(value(seeker.input(), other, part), 0L);
              boolean unique =
                  entry.getValue().stream().allMatch(each -> each.folded().equals(other.folded()));
              boolean contested =
                  claimants.getOrDefault(value(seeker.input(), other, part), Set.of()).size() > 1;
              return !unique
                  || rows.containsKey(value(other.input(), seeker, part))
                  || (twin == 0 ? contested : twin < 2 * own);
            });
  }

  private static List<Object> value(int input, DistinctKey key, int part) {
    return List.of(input, key.folded().get(part));
  }

  /** One misspelled country is one near miss, however many years it has. */
  private void note(
      DistinctKeys lists, NearMissRule rule, DistinctKey seeker, DistinctKey partner) {
    DistinctKey left = seeker.input() < partner.input() ? seeker : partner;
    DistinctKey right = seeker.input() < partner.input() ? partner : seeker;
    List<Object> difference =
        rule.parts().stream()
            .flatMap(
                part -> List.of(left, right).stream().map(key -> value(key.input(), key, part)))
            .collect(Collectors.toList());
    if (noted.add(difference) && examples.size() < EXAMPLES) {
      examples.add(
          new Findings.NearMiss(
              lists.sides().get(left.input()).input(),
              String.join(", ", left.spelled()),
              lists.sides().get(right.input()).input(),
              String.join(", ", right.spelled()),
              rule.reason()));
    }
  }

  List<Findings.NearMiss> examples() {
    return examples;
  }

  long count() {
    return noted.size();
  }

  List<Findings.Mend> mends() {
    return mends;
  }
}
