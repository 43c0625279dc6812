package dev.tenon.match.fuzzy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The verdicts, as pairs of rows. */
final class VerdictPairs {
  private final Map<Long, Boolean> pairs = new TreeMap<>();
  private final List<Set<Long>> ofVerdicts = new ArrayList<>();
  private final List<Verdict> verdicts;

  /**
   * Of two verdicts on one pair, the later stands.
   *
   * @param directed whether a verdict's first row is always the earlier list's
   */
  VerdictPairs(List<Verdict> verdicts, DistinctItems rows, boolean directed) {
    this.verdicts = verdicts;
    Map<String, List<Integer>> named = new HashMap<>();
    for (Verdict verdict : verdicts) {
      named.put(DistinctItems.identity(verdict.one()), new ArrayList<>());
      named.put(DistinctItems.identity(verdict.other()), new ArrayList<>());
    }
    for (int row = 0; !named.isEmpty() && row < rows.size(); row++) {
      named
          .getOrDefault(DistinctItems.identity(rows.first(row).cells()), new ArrayList<>())
          .add(row);
    }
    for (Verdict verdict : verdicts) {
      Set<Long> own = new TreeSet<>();
      for (int one : Objects.requireNonNull(named.get(DistinctItems.identity(verdict.one())))) {
        for (int other :
            Objects.requireNonNull(named.get(DistinctItems.identity(verdict.other())))) {
          MatchItem first = rows.first(one);
          MatchItem second = rows.first(other);
          if (first.block().equals(second.block()) && (!directed || first.list() < second.list())) {
            pairs.put(CandidatePairs.pair(one, other), verdict.same());
            own.add(CandidatePairs.pair(one, other));
          }
        }
      }
      ofVerdicts.add(own);
    }
  }

  Set<Long> pairs() {
    return pairs.keySet();
  }

  /** Whether a verdict says that the rows are the same thing or, for false, that they are not. */
  boolean says(int one, int other, boolean same) {
    return !pairs.isEmpty() && Objects.equals(pairs.get(CandidatePairs.pair(one, other)), same);
  }

  /** How many verdicts name rows that are not there. */
  int unused() {
    return (int) ofVerdicts.stream().filter(Set::isEmpty).count();
  }

  /** The accepts that stand, each with the items that were paired for it or else its rows' own. */
  List<FuzzyMatcher.RequiredPair> requiredPairs(DistinctItems rows, List<Match> matches) {
    Map<Long, Match> made = new HashMap<>();
    for (Match match : matches) {
      if (match.standing() == Match.Standing.ACCEPTED) {
        made.put(CandidatePairs.pair(rows.ofItem(match.one()), rows.ofItem(match.other())), match);
      }
    }
    List<FuzzyMatcher.RequiredPair> requiredPairs = new ArrayList<>();
    for (int verdict = 0; verdict < verdicts.size(); verdict++) {
      for (long pair : verdicts.get(verdict).same() ? ofVerdicts.get(verdict) : Set.<Long>of()) {
        int one = CandidatePairs.rowOf(pair, 0);
        int other = CandidatePairs.rowOf(pair, 1);
        Match match = made.get(pair);
        int first = match == null ? rows.item(one, 0) : match.one();
        int second =
            match == null
                ? rows.item(other, one == other ? rows.count(one) - 1 : 0)
                : match.other();
        if (says(one, other, true) && first != second) {
          requiredPairs.add(new FuzzyMatcher.RequiredPair(verdict, first, second));
        }
      }
    }
    return requiredPairs;
  }
}
