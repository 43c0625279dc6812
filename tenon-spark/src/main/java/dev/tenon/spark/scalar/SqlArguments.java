package dev.tenon.spark.scalar;

import dev.tenon.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The arguments of one call, as SQL. */
final class SqlArguments {
  /** Not the count in a regular expression, which follows a dot. */
  private static final Pattern SLOT = Pattern.compile("(?<!\\.)\\{(\\d+)}");

  /** Up to this weight, working an argument out again is quicker than a lambda. */
  private static final int LIGHT = 4;

  private final List<Expr> exprs;
  private final List<String> sql;

  SqlArguments(List<Expr> exprs, SparkScalars scalars) {
    this(exprs, exprs.stream().map(scalars::of).toList());
  }

  private SqlArguments(List<Expr> exprs, List<String> sql) {
    this.exprs = exprs;
    this.sql = sql;
  }

  int size() {
    return sql.size();
  }

  String get(int index) {
    return sql.get(index);
  }

  String literal(int index) {
    return ((Expr.Literal) exprs.get(index)).text();
  }

  long whole(int index) {
    return ((Expr.Whole) exprs.get(index)).value();
  }

  /** For a function that takes no BIGINT. */
  String integer(int index) {
    return exprs.get(index) instanceof Expr.Whole whole
        ? Long.toString(whole.value())
        : "CAST(" + get(index) + " AS INT)";
  }

  List<String> asText() {
    List<String> texts = new ArrayList<>();
    for (int index = 0; index < size(); index++) {
      boolean isText = exprs.get(index) instanceof Expr.Literal;
      texts.add(isText ? get(index) : "CAST(" + get(index) + " AS STRING)");
    }
    return texts;
  }

  SqlArguments after(int count) {
    return new SqlArguments(exprs.subList(count, size()), sql.subList(count, size()));
  }

  String joined(String between) {
    return String.join(between, sql);
  }

  String from(int index) {
    return after(index).joined(", ");
  }

  String passedTo(String function) {
    return function + "(" + from(0) + ")";
  }

  /**
   * Fills in a template, where {@code {0}} is the first argument. If it names a heavy one twice, a
   * lambda binds them, so that nested calls do not grow exponentially.
   */
  String in(String template) {
    int[] uses = new int[size()];
    SLOT.matcher(template).results().forEach(slot -> uses[index(slot)]++);
    boolean repeatsHeavy = false;
    for (int index = 0; index < size(); index++) {
      repeatsHeavy |= uses[index] > 1 && isHeavy(exprs.get(index));
    }
    if (!repeatsHeavy) {
      return filled(template, sql);
    }
    // Fields are bound too, as the lambda's variable may hide one.
    List<String> names = new ArrayList<>(sql);
    StringJoiner bound = new StringJoiner(", ");
    for (int index = 0; index < size(); index++) {
      if (!(exprs.get(index) instanceof Expr.Literal || exprs.get(index) instanceof Expr.Whole)) {
        bound.add("'a" + index + "', " + get(index));
        names.set(index, "it.a" + index);
      }
    }
    return let("named_struct(" + bound + ")", filled(template, names));
  }

  /** The body, in which {@code it} is the value. */
  static String let(String value, String body) {
    return "transform(array(" + value + "), it -> " + body + ")[0]";
  }

  private static boolean isHeavy(Expr expr) {
    return expr.weight() > LIGHT || callsJava(expr);
  }

  private static boolean callsJava(Expr expr) {
    return (expr instanceof Expr.Call call && JavaCalls.has(call.op()))
        || expr.children().stream().anyMatch(SqlArguments::callsJava);
  }

  private static String filled(String template, List<String> values) {
    return SLOT.matcher(template)
        .replaceAll(slot -> Matcher.quoteReplacement(values.get(index(slot))));
  }

  private static int index(MatchResult slot) {
    return Integer.parseInt(slot.group(1));
  }
}
