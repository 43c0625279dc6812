package dev.tenon.connector.jdbc;

import dev.tenon.value.Kind;

/**
 * A column's type in a database.
 *
 * @param name as the database calls it, in small letters
 * @param size the most characters of text, or digits of a decimal or a float
 * @param scale the most digits after the point, of a number or of seconds
 */
record SqlType(Family family, String name, int size, int scale) {
  static final int UNLIMITED = Integer.MAX_VALUE;
  static final int SINGLE_DIGITS = 9;
  static final int DOUBLE_DIGITS = 17;

  /** In SQLite, of a column that keeps whatever it is given. */
  static final SqlType UNTYPED = of(Family.ANY, "untyped");

  /** The types that Tenon tells apart. */
  enum Family {
    TEXT(Kind.TEXT),
    INTEGER(Kind.NUMBER),
    DECIMAL(Kind.NUMBER),
    FLOAT(Kind.NUMBER),
    BOOLEAN(Kind.BOOLEAN),
    DATE(Kind.DATE),
    TIMESTAMP(Kind.TIMESTAMP),
    INSTANT(Kind.INSTANT),
    TIME(Kind.TEXT),
    /** Spelled as {@code \x} and hexadecimal digits. */
    BINARY(Kind.TEXT),
    /** Such as JSON or a UUID, which the database itself spells and parses. */
    OTHER(Kind.TEXT),
    /** In SQLite, a type whose name says nothing about the values. */
    ANY(Kind.EMPTY);

    private final Kind kind;

    Family(Kind kind) {
      this.kind = kind;
    }

    Kind kind() {
      return kind;
    }
  }

  static SqlType of(Family family, String name) {
    return new SqlType(family, name, UNLIMITED, family == Family.INTEGER ? 0 : UNLIMITED);
  }

  Kind kind() {
    return family.kind();
  }

  SqlType as(Family other) {
    return of(other, name);
  }

  /** For messages, such as {@code numeric(8,2)}. */
  @Override
  public String toString() {
    return switch (family) {
      case DECIMAL -> size == UNLIMITED ? name : name + "(" + size + "," + scale + ")";
      case TEXT -> size == UNLIMITED ? name : name + "(" + size + ")";
      case TIME, TIMESTAMP, INSTANT -> scale == UNLIMITED ? name : name + "(" + scale + ")";
      default -> name;
    };
  }
}
