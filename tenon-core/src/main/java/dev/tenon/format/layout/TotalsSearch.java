package dev.tenon.format.layout;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells totals, subtotals and balances from rows that are only named like them. A total has such a
 * label, and either sums rows above it or lacks a date or an id that the body has.
 *
 * <pre>
 * 2024-01-05  TOTAL GAS  100   a row: it has its date, and is the sum of nothing
 * 2024-01-09  Birch       50
 *             Total      150   a total, for both reasons
 * </pre>
 */
final class TotalsSearch {
  /** How many earlier totals, captions and gaps a subtotal may start from. */
  private static final int STARTS_TRIED = 40;

  /** A total is often worked out before its terms are rounded. */
  private static final double ROUNDED = 0.005;

  private static final double EXACT = 0.0001;

  /** For a line that only its arithmetic shows to be a total. */
  private static final double TO_THE_DIGIT = 1e-9;

  private final OddLines odd;
  private final BodyProfile profile;
  private final boolean expected;
  private final int keyField;
  private final long closingSum;

  /** A total, and what shows it to be one. */
  record Total(OddLines.OddLine row, String evidence) {}

  /** A place from which rows may have been added up. */
  private static final class Start {
    final double[] sums;
    final long terms;

    Start(double[] sums, long terms) {
      this.sums = sums;
      this.terms = terms;
    }
  }

  /** The rows between two places, which a line may add up. */
  private record Run(Start from, Start to) {
    long terms() {
      return to.terms - from.terms;
    }

    double sum(int column) {
      return to.sums[column] - from.sums[column];
    }
  }

  /** The flag says whether the user has said that there are totals. */
  TotalsSearch(OddLines odd, TableHead head, boolean expected) {
    this.odd = odd;
    profile = head.profile();
    closingSum = head.closingSum();
    this.expected = expected;
    keyField = profile.keyField();
  }

  List<Total> find() {
    List<Total> found = find(true);
    // Among many rows of a supplier called Total, a few add up by chance.
    long candidates =
        odd.lines.stream().filter(each -> each.amounts != null && restsOnSums(each.line)).count();
    long adding = found.stream().filter(total -> restsOnSums(total.row.line)).count();
    return candidates > 3 && adding * 2 < candidates ? find(false) : found;
  }

  private List<Total> find(boolean trustsSumsAlone) {
    List<Total> totals = new ArrayList<>();
    List<OddLines.OddLine> balances = new ArrayList<>();
    double[] ofNamedRows = new double[odd.sums.length];
    Deque<Start> starts = new ArrayDeque<>();
    Start top = new Start(ofNamedRows.clone(), 0);
    long nonRows = 0;
    for (OddLines.OddLine each : odd.lines) {
      double[] amounts = each.amounts;
      Start here =
          new Start(
              IntStream.range(0, ofNamedRows.length)
                  .mapToDouble(at -> each.sumsAbove[at] + ofNamedRows[at])
                  .toArray(),
              each.index - nonRows);
      String evidence = null;
      if (amounts != null) {
        List<Run> runs =
            Stream.concat(Stream.of(top), starts.stream())
                .map(start -> new Run(start, here))
                .toList();
        evidence = evidence(each, amounts, runs, trustsSumsAlone);
        evidence = evidence != null ? evidence : evidenceBelowTotal(each, amounts, totals);
      }
      if (evidence != null) {
        totals.add(new Total(each, evidence));
      } else if (amounts != null) {
        Arrays.setAll(ofNamedRows, at -> ofNamedRows[at] + amounts[at]);
        if (TotalsLabel.of(each.line.row) == TotalsLabel.BALANCE) {
          balances.add(each);
        }
      }
      boolean isRow = evidence == null && (amounts != null || each.line.filled > 1);
      nonRows += isRow ? 0 : 1;
      if (!isRow || each.line.afterGap()) {
        starts.addFirst(here);
      }
      if (starts.size() > STARTS_TRIED) {
        starts.removeLast();
      }
    }
    if (totals.stream()
        .anyMatch(total -> TotalsLabel.of(total.row.line.row) == TotalsLabel.BALANCE)) {
      balances.forEach(opening -> totals.add(new Total(opening, "is a balance")));
      totals.sort(Comparator.comparingLong(total -> total.row.index));
    }
    return totals;
  }

  /** Null for a row like the others. */
  private @Nullable String evidence(
      OddLines.OddLine each, double[] amounts, List<Run> runs, boolean trustsSumsAlone) {
    Line line = each.line;
    TotalsLabel label = TotalsLabel.of(line.row);
    if (label == TotalsLabel.NONE) {
      return line.number() == closingSum
              || ((trustsSumsAlone || odd.endsBody(each)) && addsUpUnlabelled(each, amounts, runs))
          ? "holds the sums of the rows above"
          : null;
    }
    boolean keyed = hasKeys(line);
    boolean justTotal = label == TotalsLabel.WORD && !keyed;
    if ((trustsSumsAlone || !keyed) && addsUp(line, label, amounts, runs)) {
      return "holds the "
          + (label == TotalsLabel.STATISTIC ? "averages" : "sums")
          + " of the rows above";
    } else if (lacksKey(line)) {
      return "is labelled as a total, and lacks the date or id that the other rows have";
    } else if (label == TotalsLabel.CERTAIN || (justTotal && lacksText(line))) {
      return "is labelled as a total";
    } else if (label == TotalsLabel.BALANCE) {
      return lacks(line, profile::isTyped)
          ? "is a balance, and lacks an amount that the other rows have"
          : null;
    }
    // "Total,30" above "North,10" and "South,20"
    boolean headsRows =
        each.index == 0 && odd.plainRows > 1 && !keyed && label != TotalsLabel.STATISTIC;
    if (headsRows && Amounts.agree(amounts, at -> odd.sums[at], justTotal ? ROUNDED : EXACT)) {
      return "holds the sums of the rows below";
    }
    if (label == TotalsLabel.STATISTIC
        && !keyed
        && line.afterGap()
        && odd.endsBody(each)
        && odd.plainRows > 2
        && odd.gaps * 3 < odd.plainRows) {
      return "is labelled as a statistic, and stands apart below the rows";
    }
    // "Total,95" above "Men,50", "Women,45" and "Under 30,40", which overlap
    if (headsRows
        && justTotal
        && TotalsLabel.fieldIn(line.row) == line.first
        && odd.plainRows > 2
        && exceedsAll(amounts)) {
      return "is labelled as a total, and is larger than any row below";
    }
    // A last "Total,95" below "North,10", "South,20" and "West,30", of a list that was cut short
    boolean outweighsRows = expected || (odd.plainRows > 2 && exceedsAll(amounts));
    return justTotal && odd.endsBody(each) && outweighsRows
        ? "is labelled as a total, and is larger than any row above"
        : null;
  }

  /** Such as {@code ,,150} below {@code 2024-01-05,Acme,100} and {@code 2024-01-09,Birch,50}. */
  private boolean addsUpUnlabelled(OddLines.OddLine each, double[] amounts, List<Run> runs) {
    Line line = each.line;
    // A last line with no date or id, such as a trailer record, is suspect already.
    double share = odd.endsBody(each) && lacksKey(line) ? ROUNDED : TO_THE_DIGIT;
    boolean standsOut =
        line.afterGap()
            || lacks(line, field -> profile.kind(field) != CellKind.NUMBER || field == keyField);
    double[] large = large(amounts);
    return standsOut
        && !hasDate(line)
        && runs.stream().anyMatch(run -> run.terms() > 1 && Amounts.agree(large, run::sum, share));
  }

  /**
   * The less a labelled line is like a row, the looser the arithmetic that shows it to be a total.
   */
  private boolean addsUp(Line line, TotalsLabel label, double[] amounts, List<Run> runs) {
    boolean keyed = hasKeys(line);
    boolean lacksText = lacksText(line);
    boolean average = label == TotalsLabel.STATISTIC;
    boolean justTotal = label == TotalsLabel.WORD && !keyed;
    // "Total for Birch,,200" may sum a group of one row.
    int leastTerms = justTotal || (label == TotalsLabel.PHRASE && lacksText && !keyed) ? 1 : 2;
    // Amounts holds two readings of each column.
    double[] compared = keyed && amounts.length > 2 ? large(amounts) : amounts;
    for (Run run : runs) {
      boolean rounded = (average && !keyed) || ((justTotal || lacksText) && run.terms() > 2);
      double divisor = average ? run.terms() : 1;
      if (run.terms() >= leastTerms
          && Amounts.agree(compared, at -> run.sum(at) / divisor, rounded ? ROUNDED : EXACT)) {
        return true;
      }
    }
    return false;
  }

  /** Null unless a line is a tax, a net profit or the like, just below the last of these totals. */
  private @Nullable String evidenceBelowTotal(
      OddLines.OddLine each, double[] amounts, List<Total> totals) {
    Line line = each.line;
    if (totals.isEmpty()
        || totals.get(totals.size() - 1).row.index != each.index - 1
        || hasKeys(line)) {
      return null;
    } else if (odd.endsBody(each)
        && (TotalsLabel.of(line.row) != TotalsLabel.NONE || lacksText(line))) {
      return "stands among the totals";
    }
    return isDifference(amounts, totals) ? "is the difference of two totals above" : null;
  }

  private boolean lacksText(Line line) {
    return lacks(line, field -> !profile.isTyped(field));
  }

  /** Whether only adding up could show a line to be a total. */
  private boolean restsOnSums(Line line) {
    return hasKeys(line) || TotalsLabel.of(line.row) == TotalsLabel.NONE;
  }

  /** Whether the amounts are a recent total less the last one, as a net profit is. */
  private static boolean isDifference(double[] amounts, List<Total> totals) {
    double[] last = requireNonNull(totals.get(totals.size() - 1).row.amounts);
    return totals.subList(Math.max(0, totals.size() - STARTS_TRIED), totals.size() - 1).stream()
        .map(total -> requireNonNull(total.row.amounts))
        .anyMatch(
            earlier ->
                Amounts.agree(
                    large(amounts),
                    at -> last[at] == 0 ? 0 : earlier[at] - last[at],
                    TO_THE_DIGIT));
  }

  /** Small numbers add up by chance too often to outweigh a date, or the lack of a label. */
  private static double[] large(double[] amounts) {
    return Arrays.stream(amounts).map(amount -> Math.abs(amount) < 100 ? 0 : amount).toArray();
  }

  /** Whether most of the amounts that a line has are larger than any row's. */
  private boolean exceedsAll(double[] amounts) {
    long larger =
        IntStream.range(0, amounts.length).filter(at -> amounts[at] > odd.largest[at]).count();
    return larger * 2 > Arrays.stream(amounts).filter(amount -> amount != 0).count();
  }

  /** Whether the body has a date or an id, and the line has them all. */
  private boolean hasKeys(Line line) {
    return IntStream.range(0, profile.fields())
            .anyMatch(field -> profile.isDateOrId(field) && odd.isRequired(field))
        && !lacksKey(line);
  }

  /** A date that is there outweighs a missing number, or {@code TOTAL GAS} among ids. */
  private boolean lacksKey(Line line) {
    int name = TotalsLabel.of(line.row) == TotalsLabel.PHRASE ? TotalsLabel.fieldIn(line.row) : -1;
    IntPredicate outweighed =
        field -> hasDate(line) && (profile.kind(field) == CellKind.NUMBER || field == name);
    return lacks(line, field -> profile.isDateOrId(field) && !outweighed.test(field));
  }

  private boolean hasDate(Line line) {
    return line.count(
            field -> profile.kind(field) == CellKind.DATE && line.kind(field) == CellKind.DATE)
        > 0;
  }

  /**
   * Whether a line has nothing, or only its label, in one of these fields that the other rows fill.
   */
  private boolean lacks(Line line, IntPredicate among) {
    return IntStream.range(0, profile.fields())
        .filter(among)
        .filter(odd::isRequired)
        .anyMatch(
            field ->
                !line.isFilled(field)
                    || line.kind(field) == CellKind.PLACEHOLDER
                    || profile.conflicts(line, field)
                    || (profile.isDateOrId(field) && !line.hasDigit(field)));
  }
}
