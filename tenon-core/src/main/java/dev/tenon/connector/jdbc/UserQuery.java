package dev.tenon.connector.jdbc;

import dev.tenon.option.DatabaseQuery;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code query:} of a read, with each parameter taken out to be bound as a value.
 *
 * @param ordered whether it has an {@code ORDER BY} of its own
 * @param mainSelect where its {@code SELECT} starts after a {@code WITH} clause, or else 0
 */
record UserQuery(BoundSql sql, boolean ordered, int mainSelect) {
  private static final Pattern WITH_CLAUSE =
      Pattern.compile("(?is)\\s*with\\b(?!.*\\b(select|union|except|intersect)\\b).*");
  private static final Pattern ORDER_BY = Pattern.compile("(?i)\\border\\s+by\\b");

  static UserQuery of(DatabaseQuery query, SqlDialect dialect) {
    String source = query.text();
    Matcher token =
        Pattern.compile(
                "\\$?\\$\\{[^}]*}|" + dialect.quotedTextPattern() + "|\\w+|.", Pattern.DOTALL)
            .matcher(source);
    StringBuilder text = new StringBuilder();
    StringBuilder outermost = new StringBuilder();
    List<Object> values = new ArrayList<>();
    int depth = 0;
    int mainSelect = 0;
    boolean ended = false;
    while (token.find()) {
      String lexeme = token.group();
      if (lexeme.isBlank() || (lexeme.length() > 1 && lexeme.matches("(?s)(--|#|/\\*).*"))) {
        // A comment at the end would swallow whatever is put around the query.
        text.append(lexeme.startsWith("/*") ? lexeme : " ");
        outermost.append(' ');
        continue;
      } else if (lexeme.equals(";")) {
        ended = true;
        continue;
      } else if (ended) {
        throw Problem.of("query: holds more than one statement").exception("give one SELECT");
      }
      if (depth == 0
          && lexeme.equalsIgnoreCase("select")
          && WITH_CLAUSE.matcher(outermost).matches()) {
        mainSelect = text.toString().stripLeading().length();
      }
      depth += lexeme.equals("(") ? 1 : lexeme.equals(")") ? -1 : 0;
      outermost.append(depth == 0 && lexeme.matches("\\w+") ? lexeme : ".");
      if (lexeme.startsWith("${") || lexeme.matches("'\\$\\{[^}]*}'")) {
        String name = lexeme.substring(lexeme.indexOf('{') + 1, lexeme.indexOf('}'));
        values.add(dialect.parameter(Objects.requireNonNull(query.values().get(name))));
        text.append('?');
      } else if (DatabaseQuery.PARAMETER.matcher(lexeme).find()) {
        throw Problem.of(
                "a parameter is a value, and cannot be part of " + Wording.printable(lexeme))
            .exception("put it outside the quotes, as in concat(${name}, '%')");
      } else {
        // Drivers take a lone question mark for a value, and PostgreSQL has operators with one.
        text.append(lexeme.equals("?") ? "??" : lexeme.replace("$${", "${"));
      }
    }
    return new UserQuery(
        new BoundSql(text.toString().strip(), values),
        ORDER_BY.matcher(outermost).find(),
        mainSelect);
  }

  /**
   * A {@code WITH} clause in which the query has a name. Its own clause is continued, since SQL
   * Server and Oracle allow none inside another.
   */
  BoundSql named(String name) {
    String text = sql.text();
    String before = mainSelect == 0 ? "WITH " : text.substring(0, mainSelect) + ", ";
    return new BoundSql(before + name + " AS (" + text.substring(mainSelect) + ") ", sql.values());
  }
}
