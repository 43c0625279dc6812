package dev.tenon.table.grid;

import dev.tenon.table.cell.CellRules;
import dev.tenon.table.typing.Conventions;
import dev.tenon.table.typing.Evidence;

/** The table in one file, or in one sheet of it. */
public interface Grid extends Evidence.Places {

  /** As messages name it: {@code a.csv} or {@code b.xlsx:Sales}. */
  String name();

  /** Reads it through. This comes before all that follows. */
  Scan scan(CellRules rules, Job job);

  Conventions conventions();

  /** How many runs of rows can be read side by side. */
  default int pieces() {
    return 1;
  }

  /** How many rows a run has. It is not asked of the last. */
  default long rowsIn(int piece) {
    return Long.MAX_VALUE;
  }

  /** Reads one run of the rows below the header again. */
  Rows rows(int piece, Job job);

  /** Whether it is laid out for people, and so may end in a row of totals. */
  boolean mayHaveTotals();
}
