package dev.tenon.format.typing;

/**
 * How a column's cells were taken, which says whether they would be the same under another type.
 */
public enum CellForm {
  /** Numbers, dates or booleans, each just as it is written. */
  AS_WRITTEN('v'),
  /** Some were respelled or made blank, so their text is lost. */
  RESPELLED('r'),
  /** Text, of nothing but words such as NA. */
  MISSING_WORDS('n'),
  /** Text, though all its values look like numbers or all like dates. */
  LOOKS_TYPED('l'),
  /** Any other text. */
  TEXT('t');

  /** What the store keeps. */
  final char sign;

  CellForm(char sign) {
    this.sign = sign;
  }
}
