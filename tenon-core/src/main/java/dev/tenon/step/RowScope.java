package dev.tenon.step;

/**
 * Which rows of a step are meant, where an incremental source feeds it. The compiler lowers a step
 * for the new rows, for all rows, or for both, so most steps know nothing of increments.
 *
 * <pre>
 * read (incremental) -> filter -+-> write (append)                 NEW:   read, filter
 *                               +-> aggregate -> write (replace)   WHOLE: read, filter, aggregate
 * </pre>
 *
 * <p>Here the read and the filter are lowered twice. Because something needs the read whole, the
 * store keeps its rows from run to run. A table has new rows only if they reach it through inputs
 * that are {@link InputUse.Role#ROW_BY_ROW}: appending the aggregate would be refused.
 */
public enum RowScope {
  /** What all the rows ever read give. */
  WHOLE("all rows"),
  /** What the rows of this run give. */
  NEW("new rows");

  public final String label;

  RowScope(String label) {
    this.label = label;
  }

  public RowScope other() {
    return this == WHOLE ? NEW : WHOLE;
  }
}
