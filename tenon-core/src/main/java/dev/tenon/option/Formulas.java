package dev.tenon.option;

/** Whether text that looks like a formula stands behind an apostrophe in a CSV file. */
public enum Formulas {
  GUARD,
  KEEP
}
