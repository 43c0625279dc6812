package dev.tenon.explain;

import dev.tenon.ledger.Findings;
import dev.tenon.step.lineage.DistinctKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tries a remedy on all the keys, so that it is offered only with what it would really gain. */
final class RemedyTrial {
  private RemedyTrial() {}

  /** Empty if it would part keys that match now, or bring together rows that stop the step. */
  static Optional<Findings.Mend> of(
      DistinctKeys lists, NearMissRule rule, List<DistinctKey> keys, boolean cutShort) {
    NearMissRule.Remedy remedy = rule.remedy();
    if (remedy == null) {
      return Optional.empty();
    }
    Map<List<String>, List<DistinctKey>> groups = new HashMap<>();
    for (DistinctKey key : keys) {
      List<String> changed = key.with(rule.parts(), remedy.effect());
      if (rule.parts().stream().noneMatch(part -> changed.get(part).isEmpty())) {
        groups.computeIfAbsent(changed, unused -> new ArrayList<>()).add(key);
      } else if (key.partnered()) {
        return Optional.empty();
      }
    }
    long[] gained = new long[lists.sides().size()];
    for (List<DistinctKey> group : groups.values()) {
      boolean meets = group.stream().anyMatch(key -> key.input() != group.get(0).input());
      boolean parted = !meets && !cutShort && group.stream().anyMatch(DistinctKey::partnered);
      if (parted || wouldStop(lists, group, meets)) {
        return Optional.empty();
      }
      group.stream()
          .filter(key -> meets && !key.partnered())
          .forEach(key -> gained[key.input()] += key.rows());
    }
    for (int input = 0; input < lists.seekers(); input++) {
      if (gained[input] > 0) {
        String name = lists.sides().get(input).input();
        return Optional.of(
            new Findings.Mend(
                rule.reason(),
                remedy.change().words(),
                name,
                gained[input],
                cutShort,
                remedy.change().options(),
                remedy.change().conversions()));
      }
    }
    return Optional.empty();
  }

  private static boolean wouldStop(DistinctKeys lists, List<DistinctKey> group, boolean meets) {
    if (group.stream().allMatch(key -> key.folded().equals(group.get(0).folded()))) {
      return false;
    }
    long[] rows = new long[lists.sides().size()];
    int[] spellings = new int[rows.length];
    for (DistinctKey key : group) {
      rows[key.input()] += key.rows();
      spellings[key.input()]++;
    }
    return switch (lists.stepType()) {
      case JOIN -> !lists.allows(rows[0], rows[1]);
      case LOOKUP -> meets && spellings[1] > 1;
      case MERGE -> group.stream().anyMatch(key -> spellings[key.input()] > 1);
    };
  }
}
