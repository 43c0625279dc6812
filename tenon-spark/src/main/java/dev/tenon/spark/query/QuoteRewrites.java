package dev.tenon.spark.query;

import dev.tenon.spark.scalar.SparkScalars;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Standard SQL's quoting, which the embedded engine follows, respelled as Spark's: a name may be in
 * double quotes, and a backslash in a string is a backslash.
 */
final class QuoteRewrites {
  private static final Pattern OPENING = Pattern.compile("(?:\\b[rR])?'|[\"`]|--|/\\*");
  private static final Pattern COMMENT_EDGE = Pattern.compile("/\\*|\\*/");

  private QuoteRewrites() {}

  /** Without comments, but for hints. What is not closed is left for the parser to refuse. */
  static String respelled(String sql) {
    StringBuilder result = new StringBuilder();
    Matcher opening = OPENING.matcher(sql);
    int done = 0;
    while (opening.find(done)) {
      char last = sql.charAt(opening.end() - 1);
      int end =
          switch (last) {
            case '-' -> endOfLine(sql, opening.end());
            case '*' -> endOfComment(sql, opening.end());
            default -> endOfQuote(sql, opening.end(), last);
          };
      if (end < 0) {
        break;
      }
      result.append(sql, done, opening.start());
      if (last == '-' || last == '*') {
        boolean hint = sql.startsWith("/*+", opening.start());
        result.append(hint ? sql.substring(opening.start(), end) : " ");
      } else {
        String inside = sql.substring(opening.end(), end - 1).replace("" + last + last, "" + last);
        result.append(last == '\'' ? SparkScalars.text(inside) : SparkScalars.name(inside));
      }
      done = end;
    }
    return result.append(sql, done, sql.length()).toString();
  }

  private static int endOfLine(String sql, int from) {
    int end = from;
    while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
      end++;
    }
    return end;
  }

  private static int endOfComment(String sql, int from) {
    Matcher edge = COMMENT_EDGE.matcher(sql).region(from, sql.length());
    int depth = 1;
    while (edge.find()) {
      depth += edge.group().equals("/*") ? 1 : -1;
      if (depth == 0) {
        return edge.end();
      }
    }
    return -1;
  }

  private static int endOfQuote(String sql, int from, char quote) {
    int at = sql.indexOf(quote, from);
    while (at >= 0 && at + 1 < sql.length() && sql.charAt(at + 1) == quote) {
      at = sql.indexOf(quote, at + 2);
    }
    return at < 0 ? at : at + 1;
  }
}
