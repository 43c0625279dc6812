package dev.tenon.step;

/** Which rows of a step are meant, where an incremental source feeds it. */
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
