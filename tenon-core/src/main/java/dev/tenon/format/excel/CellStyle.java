package dev.tenon.format.excel;

/** How a value must be shown, where its column's own format would not do. */
enum CellStyle {
  NUMBER(""),
  DATE("yyyy\\-mm\\-dd"),
  TIMESTAMP("yyyy\\-mm\\-dd\\ hh:mm:ss"),
  MILLISECONDS("yyyy\\-mm\\-dd\\ hh:mm:ss.000"),
  /** Excel would show a long whole number with an exponent. */
  ALL_DIGITS("0");

  /** Empty for General. */
  final String format;

  CellStyle(String format) {
    this.format = format;
  }
}
