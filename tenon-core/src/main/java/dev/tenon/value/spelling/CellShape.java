package dev.tenon.value.spelling;

/** What one filled cell looks like, before its column has a type. */
public enum CellShape {
  TEXT,
  /** {@code NA} and the like, which are blank among numbers and dates. */
  MISSING,
  /** {@code unknown} or a dash, which are never blank unasked. */
  PLACEHOLDER,
  BOOLEAN,

  /** The same number whichever the decimal mark, or one that its file holds as a number. */
  NUMBER,
  /** {@code 12.5}, {@code 1,234.5}. */
  POINT_NUMBER,
  /** {@code 12,5}, {@code 1.234,5}. */
  COMMA_NUMBER,
  /** {@code 1.234}. */
  POINT_OR_THOUSANDS,
  /** {@code 1,234}. */
  COMMA_OR_THOUSANDS,
  /** {@code 123 456}, which may as well be a telephone number. */
  SPACED_DIGITS,

  /** A number that also fits a {@code date_format} such as {@code yyyyMMdd}. */
  NUMBER_OR_DATE,

  /** A date, with or without a time, that reads one way and says nothing about others. */
  DATE,
  /** {@code 31/01/2024}. */
  DAY_FIRST,
  /** {@code 1/31/2024}. */
  MONTH_FIRST,
  /** {@code 01/02/2024}. */
  DAY_OR_MONTH_FIRST,
  /** {@code 31/01/24}. */
  SHORT_YEAR;

  /** A place for it in an array, since a map would be too slow to count every cell in. */
  @SuppressWarnings("EnumOrdinal")
  public int index() {
    return ordinal();
  }

  public boolean isNumber() {
    return index() >= NUMBER.index() && index() <= NUMBER_OR_DATE.index();
  }

  public boolean isDate() {
    return index() >= NUMBER_OR_DATE.index();
  }
}
