package dev.tenon.match.fuzzy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the items that are the same thing. The result is the same on every run and on any number of
 * threads. Items come list by list, each list's in input order, which settles ties.
 *
 * @param width how many of an item's cells are compared
 * @param minScore null to choose the cut from the data
 */
public record FuzzyMatcher(
    int width, List<Verdict> verdicts, @Nullable Double minScore, ParallelLoop crew) {

  /**
   * What was found.
   *
   * @param matches every pair that was made or rejected, and those in doubt
   * @param leaders for each item, the first of its group; empty for {@link #pair}
   * @param cut the least strength of a pair; of several, the first
   * @param weights each column's part of a full score
   * @param unusedVerdicts how many name rows that are not there
   */
  public record Result(
      List<Match> matches,
      List<Integer> leaders,
      double cut,
      List<Double> weights,
      int unusedVerdicts,
      List<Demand> demands) {

    /** The indexes of the accepts whose rows are there, and did not end up together. */
    public List<Integer> unmetVerdicts() {
      Set<List<Integer>> accepted =
          matches.stream()
              .filter(match -> match.standing() == Match.Standing.ACCEPTED)
              .map(match -> List.of(match.one(), match.other()))
              .collect(Collectors.toSet());
      Set<Integer> met =
          demands.stream()
              .filter(
                  each ->
                      leaders.isEmpty()
                          ? accepted.contains(List.of(each.one(), each.other()))
                          : leaders.get(each.one()).equals(leaders.get(each.other())))
              .map(Demand::verdict)
              .collect(Collectors.toSet());
      return demands.stream()
          .map(Demand::verdict)
          .distinct()
          .filter(each -> !met.contains(each))
          .toList();
    }
  }

  /** Two items that a verdict, by its index, wants together. One of a verdict's is enough. */
  public record Demand(int verdict, int one, int other) {}

  /** Pairs list 0 with list 1. */
  public Result pair(List<MatchItem> items, PairCardinality sharing) {
    DistinctItems rows = new DistinctItems(items);
    VerdictPairs rulings = new VerdictPairs(verdicts, rows, true);
    Linkage linkage =
        new Linkage(
            new Corpus(rows, width, crew.from(0, 0.1)),
            0,
            1,
            sharing,
            rulings,
            minScore,
            crew.from(0.1, 1));
    List<Match> matches = new ArrayList<>();
    forEachPair(linkage, rows, sharing, (link, match) -> matches.add(match));
    return new Result(
        matches,
        List.of(),
        linkage.cut(),
        linkage.weights(),
        rulings.unused(),
        rulings.demands(rows, matches));
  }

  /** Makes groups with at most one item of each of so many lists. */
  public Result merge(List<MatchItem> items, int lists) {
    record Offer(Linkage by, Linkage.Link link, Match match) {}

    DistinctItems rows = new DistinctItems(items);
    VerdictPairs rulings = new VerdictPairs(verdicts, rows, false);
    Corpus corpus = new Corpus(rows, width, crew.from(0, 0.1));
    Map<List<Integer>, Linkage> linkages = new LinkedHashMap<>();
    List<Offer> offers = new ArrayList<>();
    double share = 2.0 / (lists * (lists - 1));
    for (int one = 0; one < lists; one++) {
      for (int other = one + 1; other < lists; other++) {
        ParallelLoop own =
            crew.from(0.1, 1).from(linkages.size() * share, (linkages.size() + 1) * share);
        Linkage linkage =
            new Linkage(corpus, one, other, PairCardinality.NONE, rulings, minScore, own);
        linkages.put(List.of(one, other), linkage);
        forEachPair(
            linkage,
            rows,
            PairCardinality.NONE,
            (link, match) -> offers.add(new Offer(linkage, link, match)));
      }
    }
    offers.sort(
        Comparator.comparing((Offer offer) -> offer.link.standing() != Match.Standing.ACCEPTED)
            .thenComparing(offer -> -offer.link.score()));
    LinkClustering grouping =
        new LinkClustering(
            items.size(),
            rulings,
            (one, other) -> rows.first(one).list() == rows.first(other).list());
    offers.forEach(offer -> grouping.offer(offer.by, offer.link, offer.match));
    return grouping.result(rows, linkages.values().iterator().next());
  }

  /** Makes groups of any size within list 0. */
  public Result dedupe(List<MatchItem> items) {
    DistinctItems rows = new DistinctItems(items);
    VerdictPairs rulings = new VerdictPairs(verdicts, rows, false);
    Linkage linkage =
        new Linkage(
            new Corpus(rows, width, crew.from(0, 0.1)),
            0,
            0,
            PairCardinality.ALL,
            rulings,
            minScore,
            crew.from(0.1, 1));
    LinkClustering grouping = new LinkClustering(items.size(), rulings, (one, other) -> false);
    for (int row = 0; row < rows.size(); row++) {
      Linkage.Link itself =
          rows.count(row) == 1 || rulings.says(row, row, false) ? null : linkage.direct(row, row);
      for (int nth = 1; itself != null && nth < rows.count(row); nth++) {
        grouping.offer(linkage, itself, itself.between(rows.item(row, 0), rows.item(row, nth)));
      }
    }
    for (Linkage.Link link : linkage.links()) {
      int last = link.one() == link.other() ? rows.count(link.one()) - 1 : 0;
      grouping.offer(
          linkage, link, link.between(rows.item(link.one(), 0), rows.item(link.other(), last)));
    }
    return grouping.result(rows, linkage);
  }

  /** A row's items are used in input order. Of a pair that is not made, only the first is given. */
  private static void forEachPair(
      Linkage linkage,
      DistinctItems rows,
      PairCardinality sharing,
      BiConsumer<Linkage.Link, Match> each) {
    int[] used = new int[rows.size()];
    for (Linkage.Link link : linkage.links()) {
      boolean paired = link.standing().isPaired();
      for (int time = 0; time < (paired ? link.times() : 1); time++) {
        int one = paired && sharing.usesUp(0) ? used[link.one()]++ : 0;
        int other = paired && sharing.usesUp(1) ? used[link.other()]++ : 0;
        each.accept(link, link.between(rows.item(link.one(), one), rows.item(link.other(), other)));
      }
    }
  }
}
