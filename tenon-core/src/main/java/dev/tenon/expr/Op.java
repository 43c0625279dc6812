package dev.tenon.expr;

import java.util.List;

/**
 * The primitives that everything is built from, each with its SQL. In a template, {@code {0}} is an
 * argument, {@code {*}} all of them, {@code {1*}} those from the second on, and {@code {* OR }} all
 * of them with that between. A {@code tenon_} name is a macro.
 */
public enum Op {
  NULL("NULL"),
  TRUE("true"),
  FALSE("false"),
  AND("({* AND })"),
  OR("({* OR })"),
  NOT("(NOT {0})"),
  IS_NULL("({0} IS NULL)"),
  IS_NOT_NULL("({0} IS NOT NULL)"),
  IS_NOT_TRUE("({0} IS NOT TRUE)"),
  EQUAL("({0} = {1})"),
  /** A blank is the same as a blank. */
  SAME("({0} IS NOT DISTINCT FROM {1})"),
  DIFFERENT("({0} IS DISTINCT FROM {1})"),
  LESS("({0} < {1})"),
  AT_MOST("({0} <= {1})"),
  GREATER("({0} > {1})"),
  AT_LEAST("({0} >= {1})"),
  /** False for a blank. */
  IN("coalesce({0} IN ({1*}), false)"),
  IF("CASE WHEN {0} THEN {1} ELSE {2} END"),
  WHEN("CASE WHEN {0} THEN {1} END"),
  COALESCE("coalesce({*})"),
  /** A number from 0 to just under the first argument, the same for equal values of the others. */
  SHARE("(hash({1*}) % {0})"),
  NULL_IF("nullif({0}, {1})"),
  LEAST("least({*})"),
  GREATEST("greatest({*})"),
  TUPLE("row({*})"),
  /** Of the other arguments, the one that the first numbers from 1. */
  NTH("[{1*}][{0}]"),
  COUNT_FILLED("list_count([{*}])"),
  /** The first argument; where only the second is filled, the run stops with the third. */
  OR_STOP("tenon_or_stop({0}, {1}, {2})"),
  WHOLE_OR_STOP("tenon_whole({*})"),

  PLUS("({* + })"),
  MINUS("({0} - {1})"),
  TIMES("({0} * {1})"),
  REMAINDER("({0} % nullif({1}, 0))"),
  QUOTIENT("({0} // {1})"),
  NEGATE("(- {0})"),
  ABS("abs({0})"),
  ROUND("round({0}, {1})"),
  FLOOR("floor({0})"),
  /** A fixed-point number that has a fraction, without its trailing zeros. */
  DECIMAL_TEXT("rtrim(rtrim(CAST({0} AS VARCHAR), '0'), '.')"),
  IS_FINITE("isfinite({0})"),
  DOUBLE_TEXT("printf('%.14e', {0})"),

  // Numbers held as text, for those that no fixed-point type holds.
  SHORTEST("tenon_shortest({0})"),
  LONG_TIMES("tenon_multiply({*})"),
  DIVIDE("tenon_divide({*})"),
  LONG_REMAINDER("tenon_remainder({*})"),
  LONG_NEGATE("tenon_negate({0})"),
  LONG_ROUND("tenon_round({*})"),
  LONG_FLOOR("tenon_floor({0})"),
  LONG_ORDER("tenon_order({0})"),
  SCALED("tenon_scaled({*})"),
  UNSCALED("tenon_unscaled({*})"),
  PARSE_NUMBER("tenon_undress({0}).number"),
  PARSE_UNIT("tenon_undress({0}).unit"),

  /** Blank if any part is. */
  APPEND("({* || })"),
  /** Skips blanks. */
  CONCAT("concat({*})"),
  LOWER("lower({0})"),
  UPPER("upper({0})"),
  /** Through upper case, so that the two forms of sigma meet. */
  FOLD_CASE("lower(upper({0}))"),
  FOLD_DIGITS("tenon_fold_digits({0})"),
  TIDY("tenon_tidy({0})"),
  STRIP_ACCENTS("strip_accents({0})"),
  FILLED("tenon_filled({0})"),
  LENGTH("length({0})"),
  LEFT("left({0}, {1})"),
  RIGHT("right({0}, {1})"),
  SUBSTRING("substring({*})"),
  REPLACE("replace({*})"),
  CONTAINS("contains({*})"),
  STARTS_WITH("starts_with({*})"),
  ENDS_WITH("ends_with({*})"),
  PAD_LEFT("tenon_pad({*})"),
  SPLIT("split_part({*})"),
  MATCHES("regexp_matches({*})"),
  REGEX_REPLACE("regexp_replace({0}, {1}, {2}, 'g')"),
  REGEX_EXTRACT("regexp_extract({*})"),

  DATE_PART("date_part({0}, {1})"),
  START_OF("date_trunc({0}, {1})"),
  ADD_DAYS("({0} + to_days({1}))"),
  ADD_MONTHS("({0} + to_months({1}))"),
  ADD_MINUTES("({0} + to_minutes({1}))"),
  DAYS_BETWEEN("date_diff('day', {0}, {1})"),
  MICROSECONDS("epoch_us({0})"),
  FORMAT_TIME("strftime({0}, {1})"),
  /** By the first format that fits, else blank. */
  PARSE_TIME("try_strptime({0}, [{1*}])"),
  IN_YEARS("tenon_in_years({*})"),
  CENTURY("tenon_century({0})"),
  CLOCK("tenon_clock({0})"),
  OFFSET("tenon_offset({0})"),
  UTC("tenon_utc({0})"),
  UTC_FROM_ZONE("CAST(timezone({1}, {0}) AS TIMESTAMP)"),
  ZONE_FROM_UTC("timezone({1}, CAST({0} AS TIMESTAMPTZ))"),
  WITH_OFFSET("tenon_with_offset({*})"),

  // Aggregates. All skip blanks; the last argument of those that need an order is the row's place.
  COUNT_ROWS("count(*)"),
  COUNT("count({0})"),
  COUNT_DISTINCT("count(DISTINCT {0})"),
  SUM("sum({0})"),
  MIN("min({0})"),
  MAX("max({0})"),
  FIRST("arg_min({0}, {1})"),
  LAST("arg_max({0}, {1})"),
  AT_LEAST_OF("arg_min({0}, {1})"),
  AT_GREATEST_OF("arg_max({0}, {1})"),
  JOINED("string_agg({0}, {1} ORDER BY {2})"),
  COLLECTED("list({0} ORDER BY {1}) FILTER (WHERE {0} IS NOT NULL)"),
  /** Of a collected list, by a second list of its values; a tie goes to the earlier. */
  MOST_FREQUENT("{0}[list_position({1}, list_mode({1}))]"),
  /** One value that sorts as its arguments do: each key, then how it sorts. */
  SORT_KEY("create_sort_key({*})"),
  ROW_NUMBER("row_number()"),
  NEXT("lead({0})"),
  FIRST_FILLED("first_value({0} IGNORE NULLS)"),
  LAST_FILLED("last_value({0} IGNORE NULLS)");

  private static final int HEAVIEST = 1 << 20;

  private final String template;

  Op(String template) {
    this.template = template;
  }

  public String template() {
    return template;
  }

  /** Whether it is worth keeping the result rather than working it out twice. */
  public boolean isCostly() {
    return template.startsWith("tenon_") || template.startsWith("regexp_") || this == STRIP_ACCENTS;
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
