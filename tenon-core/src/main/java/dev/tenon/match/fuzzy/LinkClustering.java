package dev.tenon.match.fuzzy;

import dev.tenon.plan.DisjointSets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Takes links, best first, into groups that do not grow by chains of weak ones. */
final class LinkClustering {
  /** Past so many rows, a group is known by its first ones. */
  private static final int WITNESSES = 6;

  private final DisjointSets groups;
  private final Map<Integer, List<Integer>> rowsOfGroups = new HashMap<>();
  private final VerdictPairs rulings;
  private final BiPredicate<Integer, Integer> barred;
  private final List<Match> matches = new ArrayList<>();

  /** Two rows that are barred never share a group. */
  LinkClustering(int items, VerdictPairs rulings, BiPredicate<Integer, Integer> barred) {
    this.rulings = rulings;
    this.barred = barred;
    groups = new DisjointSets(items);
  }

  /** The match is between items of the link's rows. */
  void offer(Linkage linkage, Linkage.Link link, Match match) {
    int one = groups.leader(match.one());
    int other = groups.leader(match.other());
    if (one == other) {
      return;
    }
    List<Integer> rows = rowsOfGroups.getOrDefault(one, List.of(link.one()));
    List<Integer> otherRows = rowsOfGroups.getOrDefault(other, List.of(link.other()));
    if (!match.standing().isPaired()) {
      matches.add(match);
    } else if (fit(linkage, link, rows, otherRows)) {
      groups.unite(one, other);
      rowsOfGroups.remove(Math.max(one, other));
      rowsOfGroups.put(
          Math.min(one, other),
          Stream.concat(rows.stream(), otherRows.stream()).distinct().toList());
      matches.add(match);
    } else {
      matches.add(
          new Match(
              match.one(), match.other(), match.score(), match.shares(), Match.Standing.UNLIKELY));
    }
  }

  /** Whether each row of one group is like each of the other. */
  private boolean fit(
      Linkage linkage, Linkage.Link link, List<Integer> rows, List<Integer> otherRows) {
    for (int at = 0; at < rows.size(); at++) {
      for (int otherAt = 0; otherAt < otherRows.size(); otherAt++) {
        int row = rows.get(at);
        int other = otherRows.get(otherAt);
        boolean tried =
            link.standing() != Match.Standing.ACCEPTED
                && Math.max(at, otherAt) < WITNESSES
                && (row != link.one() || other != link.other())
                && !rulings.says(row, other, true);
        if (barred.test(row, other)
            || rulings.says(row, other, false)
            || (tried && linkage.direct(row, other) == null)) {
          return false;
        }
      }
    }
    return true;
  }

  /** A doubt about two items that have come together by other links is dropped. */
  FuzzyMatcher.Result result(DistinctItems rows, Linkage linkage) {
    return new FuzzyMatcher.Result(
        matches.stream()
            .filter(
                match ->
                    match.standing().isPaired()
                        || groups.leader(match.one()) != groups.leader(match.other()))
            .toList(),
        groups.leaders(),
        linkage.cut(),
        linkage.weights(),
        rulings.unused(),
        rulings.demands(rows, matches));
  }
}
