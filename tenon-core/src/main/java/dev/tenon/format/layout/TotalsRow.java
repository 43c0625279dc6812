package dev.tenon.format.layout;

import dev.tenon.format.cell.CellClassifier;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.grid.ScanTask;
import dev.tenon.format.grid.TotalsLabel;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Wording;
import dev.tenon.value.spelling.CellShape;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Tells a last row of totals from a row that is only named like one. */
public final class TotalsRow implements Serializable {
  /** The columns have no types yet, so each is added up with either mark. */
  private static final char[] MARKS = {'.', ','};

  private final transient CellClassifier reader = new CellClassifier(CellRules.NONE);
  private final BigDecimal[][] sums;
  private RowBuffer last = new RowBuffer();

  private TotalsRow(int width) {
    sums = new BigDecimal[MARKS.length][width];
    for (BigDecimal[] ofMark : sums) {
      Arrays.fill(ofMark, BigDecimal.ZERO);
    }
  }

  /** For a grid whose last row is labelled as a total. */
  public static boolean mustDrop(Grid grid, GridScan scan, @Nullable Boolean drop, ScanJob job) {
    if (Boolean.FALSE.equals(drop)) {
      return false;
    }
    int width = scan.survey().width();
    long lastLine = scan.survey().lastLine();
    TotalsRow totals = new TotalsRow(width);
    ScanTask<TotalsRow> addUp =
        (piece, there) -> {
          TotalsRow own = new TotalsRow(width);
          try (RowReader rows = grid.rows(piece, there)) {
            own.add(rows, lastLine);
          }
          return own;
        };
    job.spread(grid.pieces(), addUp).forEach(totals::add);
    RowBuffer last = totals.last;
    if (drop != null) {
      return TotalsLabel.isAllOf(last) || totals.addsUp();
    } else if (totals.addsUp()) {
      int label = TotalsLabel.labelField(last);
      throw FileProblems.offering(
          grid.place(last.line, label),
          "the last row, "
              + Wording.quoted(last.trimmedText(label))
              + ", holds the sums of the rows above",
          "add %s to the read to leave it out, or %s if it is a row like the others",
          Fix.of("Leave the totals row out", "totals", "drop"),
          Fix.of("Keep it as a row", "totals", "keep"));
    }
    return false;
  }

  private void add(RowReader rows, long lastLine) {
    for (RowBuffer row; (row = rows.next()) != null; ) {
      if (row.line == lastLine) {
        last = row.copy();
        return;
      }
      for (int field = 0; field < row.count; field++) {
        for (int mark = 0; mark < MARKS.length; mark++) {
          BigDecimal value = number(row, field, MARKS[mark]);
          if (value != null) {
            sums[mark][field] = sums[mark][field].add(value);
          }
        }
      }
    }
  }

  private void add(TotalsRow later) {
    for (int mark = 0; mark < MARKS.length; mark++) {
      for (int field = 0; field < sums[mark].length; field++) {
        sums[mark][field] = sums[mark][field].add(later.sums[mark][field]);
      }
    }
    last = later.last.count > 0 ? later.last : last;
  }

  /** One column is enough: beside its sums, such a row often has averages. */
  private boolean addsUp() {
    for (int field = 0; field < last.count; field++) {
      for (int mark = 0; mark < MARKS.length; mark++) {
        BigDecimal total = number(last, field, MARKS[mark]);
        if (total != null && total.signum() != 0 && isClose(total, sums[mark][field])) {
          return true;
        }
      }
    }
    return false;
  }

  /** A total is often worked out before its terms are rounded, or in floating point. */
  private static boolean isClose(BigDecimal total, BigDecimal sum) {
    BigDecimal rounding =
        total.scale() > 0 ? total.ulp().multiply(BigDecimal.valueOf(2)) : BigDecimal.ZERO;
    BigDecimal slack =
        rounding.min(total.abs().movePointLeft(3)).max(total.abs().movePointLeft(12));
    return total.subtract(sum).abs().compareTo(slack) <= 0;
  }

  private @Nullable BigDecimal number(RowBuffer row, int field, char mark) {
    if ((row.marks[field] & CellFlags.DIGIT) == 0 || !reader.read(row, field).isNumber()) {
      return null;
    }
    String text = row.trimmedText(field);
    if (reader.isPlain()) {
      if (mark == '.' || text.indexOf('.') < 0 || (row.marks[field] & CellFlags.TYPED) != 0) {
        return new BigDecimal(text);
      }
      return reader.plain.look() == CellShape.POINT_OR_THOUSANDS
          ? new BigDecimal(text.replace(".", ""))
          : null;
    }
    String plain = reader.written.plain(mark);
    return plain == null ? null : new BigDecimal(plain);
  }
}
