package dev.tenon.step;

/** What can become of a row. Each row has one of the first five; the rest count some of them. */
public enum RowOutcome {
  MATCHED,
  UNMATCHED,
  BLANK_KEY,
  DUPLICATES,
  HELD,
  LOOSE,
  FOLDED,
  DROPPED
}
