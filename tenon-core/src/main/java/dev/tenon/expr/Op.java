package dev.tenon.expr;

import dev.tenon.value.DatePattern;
import java.util.List;

/** The primitives that everything is built from. Each engine has its own SQL for them. */
public enum Op {
  NULL,
  TRUE,
  FALSE,
  AND,
  OR,
  NOT,
  IS_NULL,
  IS_NOT_NULL,
  IS_NOT_TRUE,
  EQUAL,
  /** A blank is the same as a blank. */
  SAME,
  DIFFERENT,
  LESS,
  AT_MOST,
  GREATER,
  AT_LEAST,
  /** False for a blank. */
  IN,
  IF,
  WHEN,
  COALESCE,
  /** A number from 0 to just under the first argument, the same for equal values of the others. */
  SHARE,
  NULL_IF,
  LEAST,
  GREATEST,
  /** Sorts by each argument in turn, blanks last. */
  TUPLE,
  /** Of the other arguments, the one that the first numbers from 1. */
  NTH,
  COUNT_FILLED,
  /** The first argument; where only the second is filled, the run stops with the third. */
  OR_STOP,
  WHOLE_OR_STOP,

  /** A whole number from text that may end in a point and zeros. */
  READ_WHOLE,
  /** A whole number, in a type with room for any sum of such. */
  SUMMABLE,
  PLUS,
  MINUS,
  TIMES,
  REMAINDER,
  QUOTIENT,
  NEGATE,
  ABS,
  ROUND,
  FLOOR,
  /** A fixed-point number that has a fraction, without its trailing zeros. */
  DECIMAL_TEXT,
  IS_FINITE,
  DOUBLE_TEXT,

  // Numbers held as text, for those that no fixed-point type holds.
  SHORTEST,
  LONG_TIMES,
  DIVIDE,
  LONG_REMAINDER,
  LONG_NEGATE,
  LONG_ROUND,
  LONG_FLOOR,
  LONG_ORDER,
  /** A number times a power of ten, as a whole number of any size in the engine's own form. */
  SCALED,
  SCALED_PLUS,
  UNSCALED,
  PARSE_NUMBER,
  PARSE_UNIT,

  /** Blank if any part is. */
  APPEND,
  /** Skips blanks. */
  CONCAT,
  LOWER,
  /** For text that is all ASCII. */
  LOWER_ASCII,
  UPPER,
  /** Through upper case, so that the two forms of sigma meet. */
  FOLD_CASE,
  FOLD_DIGITS,
  TRIM,
  TIDY,
  STRIP_ACCENTS,
  FILLED,
  LENGTH,
  LEFT,
  RIGHT,
  SUBSTRING,
  REPLACE,
  CONTAINS,
  STARTS_WITH,
  ENDS_WITH,
  PAD_LEFT,
  SPLIT,
  /** Patterns are RE2's. */
  MATCHES,
  /** Every match. As in RE2, a backslash comes before a group's number or another backslash. */
  REGEX_REPLACE,
  REGEX_EXTRACT,

  DATE_PART,
  START_OF,
  ADD_DAYS,
  ADD_MONTHS,
  ADD_MINUTES,
  DAYS_BETWEEN,
  MICROSECONDS,
  /** By a {@link DatePattern}. */
  FORMAT_TIME,
  /** By the first {@link DatePattern} that fits, else blank. Only a sole one may have yy. */
  PARSE_TIME,
  /** The time if its year is from the given one to 9999, else blank. */
  IN_YEARS,
  CLOCK,
  OFFSET,
  UTC,
  UTC_FROM_ZONE,
  ZONE_FROM_UTC,
  WITH_OFFSET,

  // Aggregates. All skip blanks; the last argument of those that need an order is the row's place.
  COUNT_ROWS,
  COUNT,
  COUNT_DISTINCT,
  SUM,
  /** Of {@link #SCALED} numbers, which have at most as many digits as the second argument. */
  SCALED_SUM,
  MIN,
  MAX,
  FIRST,
  LAST,
  AT_LEAST_OF,
  AT_GREATEST_OF,
  JOINED,
  COLLECTED,
  /** Of a collected list, by a second list of its values; a tie goes to the earlier. */
  MOST_FREQUENT,
  /** One value that sorts as its arguments do, each of which is one of the next two. */
  SORT_KEY,
  ASCENDING,
  DESCENDING,
  ROW_NUMBER,
  NEXT,
  PREVIOUS,
  FIRST_FILLED,
  LAST_FILLED;

  private static final int HEAVIEST = 1 << 20;

  public boolean isAggregate() {
    return compareTo(COUNT_ROWS) >= 0 && compareTo(COLLECTED) <= 0;
  }

  /** Whether it is worth keeping the result rather than working it out twice. */
  public boolean isCostly() {
    return switch (this) {
      case OR_STOP,
          WHOLE_OR_STOP,
          SHORTEST,
          LONG_TIMES,
          DIVIDE,
          LONG_REMAINDER,
          LONG_NEGATE,
          LONG_ROUND,
          LONG_FLOOR,
          LONG_ORDER,
          SCALED,
          UNSCALED,
          PARSE_NUMBER,
          PARSE_UNIT,
          FOLD_DIGITS,
          TRIM,
          TIDY,
          STRIP_ACCENTS,
          FILLED,
          PAD_LEFT,
          MATCHES,
          REGEX_REPLACE,
          REGEX_EXTRACT,
          IN_YEARS,
          CLOCK,
          OFFSET,
          UTC,
          WITH_OFFSET ->
          true;
      default -> false;
    };
  }

  public Expr of(Expr... arguments) {
    return of(List.of(arguments));
  }

  public Expr of(List<? extends Expr> arguments) {
    int weight = 1;
    for (Expr argument : arguments) {
      weight = Math.min(HEAVIEST, weight + argument.weight());
    }
    return new Expr.Call(this, List.copyOf(arguments), weight);
  }
}
