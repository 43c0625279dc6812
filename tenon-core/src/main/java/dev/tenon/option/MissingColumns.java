package dev.tenon.option;

/** What a column is in the tables that lack it. */
public enum MissingColumns {
  ERROR,
  BLANK;

  public static final String DOC =
      "What a column that an input lacks is: an `error`, the default, or `blank`.";
}
