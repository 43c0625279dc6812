package dev.tenon.explain;

import dev.tenon.expr.Moments;
import dev.tenon.ledger.Findings;
import dev.tenon.plan.Row;
import dev.tenon.step.KeyLists;
import dev.tenon.value.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds keys with no partner that almost have one. Each likeness gives a key a few forms, and keys
 * that share a form are compared; so no key is ever compared with all others.
 */
final class NearMisses {
  private static final int EXAMPLES = 100;
  private static final int MOST_SEEKERS = 20_000;
  private static final int MOST_PER_FORM = 16;

  /** A distinct key of one input. */
  static final class Key {
    final int input;
    final long rows;
    final boolean partnered;
    final List<String> folded;
    final List<String> spelled;
    private boolean paired;

    Key(int input, Row row) {
      this.input = input;
      rows = row.number(0);
      partnered = Boolean.parseBoolean(row.text(1));
      List<String> parts = row.from(2);
      folded = parts.subList(0, parts.size() / 2);
      spelled = parts.subList(parts.size() / 2, parts.size());
    }
  }

  private final List<Findings.NearMiss> examples = new ArrayList<>();
  private final List<Findings.Mend> mends = new ArrayList<>();
  private long count;

  /** One number is as near to the next as any other. */
  static boolean arePossible(KeyLists keys) {
    return keys.sides().size() > 1
        && keys.sides().stream()
            .flatMap(side -> side.columns().stream())
            .map(column -> column.type().kind())
            .anyMatch(kind -> keys.exact() || kind == Kind.TEXT || kind.isTemporal());
  }

  void search(
      KeyLists lists, List<List<Row>> rows, Optional<Moments.Period> period, boolean cutShort) {
    List<Key> keys = new ArrayList<>();
    for (int input = 0; input < rows.size(); input++) {
      for (Row row : rows.get(input)) {
        keys.add(new Key(input, row));
      }
    }
    List<Key> lonely =
        keys.stream().filter(key -> !key.partnered && key.input < lists.seekers()).toList();
    List<Key> seekers = lonely.subList(0, Math.min(MOST_SEEKERS, lonely.size()));
    // A key that has no partner either is the likelier one.
    keys.sort(Comparator.comparing(key -> key.partnered));
    for (Likeness likeness : new Likenesses(lists).all(period)) {
      long gained = pair(lists, likeness, seekers, keys);
      if (gained > 0 && likeness.mend() != null) {
        mends.add(
            new Findings.Mend(
                likeness.reason(),
                likeness.mend(),
                gained,
                cutShort || seekers.size() < lonely.size()));
      }
    }
  }

  /** Gives the rows that would gain a partner. */
  private long pair(KeyLists lists, Likeness likeness, List<Key> seekers, List<Key> keys) {
    Map<String, List<Key>> byForm = new HashMap<>();
    for (Key seeker : seekers) {
      for (String form : seeker.paired ? List.<String>of() : likeness.forms().apply(seeker)) {
        byForm.computeIfAbsent(form, unused -> new ArrayList<>()).add(seeker);
      }
    }
    IdentityHashMap<Key, Key> partners = new IdentityHashMap<>();
    Map<String, Integer> visits = new HashMap<>();
    for (Key key : byForm.isEmpty() ? List.<Key>of() : keys) {
      for (String form : likeness.forms().apply(key)) {
        List<Key> alike = byForm.getOrDefault(form, List.of());
        if (!alike.isEmpty() && visits.merge(key.input + form, 1, Integer::sum) <= MOST_PER_FORM) {
          alike.stream()
              .filter(
                  seeker ->
                      seeker.input != key.input
                          && !seeker.folded.equals(key.folded)
                          && likeness.holds().test(seeker, key))
              .forEach(seeker -> partners.putIfAbsent(seeker, key));
        }
      }
    }
    long gained = 0;
    for (Key seeker : seekers) {
      Key partner = partners.get(seeker);
      if (partner != null && !seeker.paired) {
        seeker.paired = true;
        partner.paired = true;
        gained += seeker.rows;
        note(
            lists,
            likeness,
            seeker.input < partner.input ? List.of(seeker, partner) : List.of(partner, seeker));
      }
    }
    return gained;
  }

  private void note(KeyLists lists, Likeness likeness, List<Key> pair) {
    if (count++ < EXAMPLES) {
      examples.add(
          new Findings.NearMiss(
              lists.sides().get(pair.get(0).input).input(),
              String.join(", ", pair.get(0).spelled),
              lists.sides().get(pair.get(1).input).input(),
              String.join(", ", pair.get(1).spelled),
              likeness.reason()));
    }
  }

  List<Findings.NearMiss> examples() {
    return examples;
  }

  long count() {
    return count;
  }

  List<Findings.Mend> mends() {
    return mends;
  }
}
