package dev.tenon.value;

/** What a column's cells are, and so how their text is spelled. */
public enum Kind {
  /** No values at all, which fits any kind. */
  EMPTY("empty"),
  /** As read. */
  TEXT("text"),
  /**
   * Text that looks like numbers, but has a leading zero somewhere or more than 38 whole digits:
   * {@code [+-]digits[.digits]}. It sorts and matches by value.
   */
  CODE("text"),
  /** {@code [+-](digits[.[digits]] | .digits)[e[+-]digits]}, the exponent at most 400. */
  NUMBER("number"),
  /** {@code true} or {@code false}. */
  BOOLEAN("boolean"),
  /** {@code 2024-01-31}, the year in four digits. */
  DATE("date"),
  /** {@code 2024-01-31 09:05:00[.fraction]}, the fraction without trailing zeros. */
  TIMESTAMP("timestamp"),
  /**
   * {@code 2024-01-31(T| )09:05[:00[.fraction]][ ](Z|+02|+0200|+02:00)}. Where the column has a
   * zone, a cell may also be spelled as a {@link #TIMESTAMP}.
   */
  INSTANT("timestamp with a zone");

  private final String label;

  Kind(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  public boolean isTemporal() {
    return this == DATE || this == TIMESTAMP || this == INSTANT;
  }

  public boolean isText() {
    return this == TEXT || this == CODE;
  }

  /** Codes agree with numbers, and dates with timestamps. */
  public boolean agreesWith(Kind other) {
    return this == other
        || (hasDigits() && other.hasDigits())
        || (isTemporal() && other.isTemporal());
  }

  public boolean hasDigits() {
    return this == NUMBER || this == CODE;
  }
}
