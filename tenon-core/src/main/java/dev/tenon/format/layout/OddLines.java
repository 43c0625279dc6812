package dev.tenon.format.layout;

import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a body that are unlike its profile, with what is needed to judge them. Each part of
 * a file is gathered by itself, and the parts are then appended in order.
 */
final class OddLines implements Serializable {
  /**
   * So many lines of one sort, from the start of a part, decide for all. The last few are kept too.
   */
  private static final int MOST = 2000;

  private static final int LAST = 200;

  final List<OddLine> lines = new ArrayList<>();

  /**
   * By field: how many of the plain rows fill it. A plain row has several cells, and no sign of a
   * total.
   */
  long[] filled = new long[0];

  long plainRows;
  long rows;
  long gaps;
  long shortRows;

  /** Of the rows that cannot be totals, as {@link Amounts} reads them. */
  final double[] sums;

  final double[] largest;

  /** The label of the first row, which follows the last line of the part before. */
  private String firstLabel = "";

  /** One such line. */
  static final class OddLine implements Serializable {
    final Line line;

    /** Its own numbers if it may be a total; else null. */
    final double @Nullable [] amounts;

    /** The sums of the rows above it that cannot be totals. */
    final double[] sumsAbove;

    /** Among the body's lines that are not empty, from 0. */
    long index;

    /** The number of the last line above it that is not empty. */
    long above;

    /** The next line's cell below its first. */
    String below = "";

    OddLine(Line line, long index, double @Nullable [] amounts, double[] sumsAbove) {
      this.line = line;
      this.index = index;
      this.amounts = amounts;
      this.sumsAbove = sumsAbove;
    }
  }

  private OddLines(Amounts amounts) {
    sums = amounts.zeros();
    largest = amounts.zeros();
  }

  /**
   * Reads a grid again.
   *
   * @param allTotals whether every line that may be a total is needed, as it is to drop them
   */
  static OddLines of(FreeFormGrid grid, CellRules rules, boolean allTotals, ScanJob job) {
    Amounts amounts = new Amounts(grid.head().profile());
    OddLines all = new OddLines(amounts);
    job.spread(
            grid.pieces(),
            (piece, there) -> {
              try (RowReader rows = grid.rows(piece, there)) {
                return new OddLines(amounts).gather(rows, grid.head(), rules, amounts, allTotals);
              }
            })
        .forEach(all::append);
    return all;
  }

  private OddLines gather(
      RowReader reader, TableHead head, CellRules rules, Amounts amounts, boolean allTotals) {
    RowScreen screen = head.screen(rules);
    BodyProfile profile = head.profile();
    Deque<OddLine> recent = new ArrayDeque<>();
    Map<Integer, Integer> kept = new HashMap<>();
    double[] values = amounts.zeros();
    OddLine previous = null;
    long lastLine = 0;
    for (RowBuffer row; (row = reader.next()) != null; rows++) {
      if (previous != null) {
        previous.below = row.trimmedText(previous.line.first);
      }
      firstLabel = rows == 0 ? row.trimmedText(0) : firstLabel;
      gaps += row.afterGap ? 1 : 0;
      amounts.read(row, values);
      boolean closingSum = row.line == head.closingSum();
      boolean screened = closingSum || screen.hasOddCells(row) || (row.afterGap && gaps <= MOST);
      // A narrow line below an odd one may be one more note, as "1;Provisional" is below "Notes".
      boolean mayContinueNotes =
          previous != null
              && lines.size() < MOST
              && row.filledCells() <= Math.max(1, profile.width / 3);
      Line line = screened || mayContinueNotes ? screen.line(row.copy()) : null;
      boolean belowTotal =
          previous != null
              && previous.amounts != null
              && TotalsLabel.fieldIn(previous.line.row) >= 0;
      boolean total =
          closingSum
              || (line != null
                  && screened
                  && mayBeTotal(line, profile, gaps * 3 <= rows, belowTotal));
      previous =
          line == null
              ? null
              : new OddLine(line, rows, total ? values.clone() : null, sums.clone());
      if (previous != null) {
        previous.above = lastLine > 0 ? lastLine : row.line - 1;
        (kept.merge(sortOf(previous, profile), 1, Integer::sum) <= MOST || (total && allTotals)
                ? lines
                : recent)
            .add(previous);
        if (recent.size() > LAST) {
          recent.remove();
        }
      }
      lastLine = row.line;
      if (!total
          && (line == null
              || (line.filled >= Math.min(2, profile.width)
                  && LineRoles.plainRole(line, head) == null))) {
        addPlain(row, values, head);
      }
    }
    lines.addAll(recent);
    lines.sort(Comparator.comparingLong(odd -> odd.index));
    return this;
  }

  /** Lines of one sort fill and contradict the same columns, so that many of them hide no other. */
  private static int sortOf(OddLine odd, BodyProfile profile) {
    Line line = odd.line;
    int blanks =
        (int)
            IntStream.range(0, profile.fields())
                .filter(field -> profile.isAlwaysFilled(field) && !line.isFilled(field))
                .limit(2)
                .count();
    return Objects.hash(
        odd.amounts != null,
        line.filled == 1,
        Math.min(line.first, 8),
        Math.min(profile.conflicts(line), 2),
        blanks,
        line.afterGap(),
        TotalsLabel.of(line.row));
  }

  /**
   * A total has a number, and a label, or a blank where the rows start, or an empty row above it
   * where those are rare, or a labelled total just above it.
   */
  private static boolean mayBeTotal(
      Line line, BodyProfile profile, boolean gapsAreRare, boolean belowTotal) {
    int numbers = line.count(field -> line.kind(field) == CellKind.NUMBER);
    int key = profile.keyField();
    boolean headless =
        numbers == line.filled
            || (key >= 0 && !line.isFilled(key))
            || IntStream.range(0, line.first).anyMatch(profile::isAlwaysFilled);
    boolean apart =
        line.afterGap()
            && gapsAreRare
            && line.count(
                    field ->
                        profile.isDateOrId(field)
                            && line.isFilled(field)
                            && !profile.conflicts(line, field))
                == 0;
    return numbers > 0
        && (TotalsLabel.fieldIn(line.row) >= 0
            || (profile.width > 1 && (headless || apart || belowTotal)));
  }

  private void addPlain(RowBuffer row, double[] values, TableHead head) {
    filled = row.count > filled.length ? Arrays.copyOf(filled, row.count) : filled;
    for (int field = 0; field < row.count; field++) {
      filled[field] += row.isFilled(field) ? 1 : 0;
    }
    for (int at = 0; at < values.length; at++) {
      sums[at] += values[at];
      largest[at] = Math.max(largest[at], values[at]);
    }
    plainRows++;
    shortRows += row.count < head.cells() ? 1 : 0;
  }

  private void append(OddLines later) {
    if (!lines.isEmpty()
        && lines.get(lines.size() - 1).index == rows - 1
        && lines.get(lines.size() - 1).line.first == 0) {
      lines.get(lines.size() - 1).below = later.firstLabel;
    }
    for (OddLine odd : later.lines) {
      odd.index += rows;
      Arrays.setAll(odd.sumsAbove, at -> odd.sumsAbove[at] + sums[at]);
      lines.add(odd);
    }
    filled = Arrays.copyOf(filled, Math.max(filled.length, later.filled.length));
    for (int field = 0; field < later.filled.length; field++) {
      filled[field] += later.filled[field];
    }
    Arrays.setAll(sums, at -> sums[at] + later.sums[at]);
    Arrays.setAll(largest, at -> Math.max(largest[at], later.largest[at]));
    plainRows += later.plainRows;
    rows += later.rows;
    gaps += later.gaps;
    shortRows += later.shortRows;
  }

  long filled(int field) {
    return field < filled.length ? filled[field] : 0;
  }

  /** Whether all but the odd plain row fill a field. */
  boolean isRequired(int field) {
    return plainRows > 0 && filled(field) * 100 >= plainRows * 98;
  }

  /** How many columns of numbers all but the odd plain row fill. */
  long requiredNumbers(BodyProfile profile) {
    return IntStream.range(0, profile.fields())
        .filter(field -> profile.kind(field) == CellKind.NUMBER && isRequired(field))
        .count();
  }

  /** Whether only odd lines follow one. */
  boolean endsBody(OddLine odd) {
    long after = rows - 1 - odd.index;
    return after < lines.size() && lines.get(lines.size() - 1 - (int) after).index == odd.index;
  }

  /** The number of the last line that is not empty above an odd one. */
  long above(Line line) {
    return lines.stream().filter(odd -> odd.line == line).findFirst().orElseThrow().above;
  }
}
