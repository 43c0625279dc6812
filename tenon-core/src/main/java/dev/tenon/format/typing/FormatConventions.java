package dev.tenon.format.typing;

/** What a kind of file lets a reader assume about the numbers and dates in its text. */
public enum FormatConventions {
  /** A point is a decimal mark, and a comma is none unless the read says so. */
  COMMA_SEPARATED,
  /** Either mark is as likely as the other. */
  OTHERWISE_SEPARATED,
  /**
   * A workbook or a file of one column: a point is a decimal mark, but a comma can be shown to be.
   */
  UNSEPARATED,
  /** As when separated by commas, and no text is a date unasked. */
  PARQUET;

  public boolean assumesPoint() {
    return this != OTHERWISE_SEPARATED;
  }

  boolean allowsDecimalComma() {
    return this == OTHERWISE_SEPARATED || this == UNSEPARATED;
  }
}
