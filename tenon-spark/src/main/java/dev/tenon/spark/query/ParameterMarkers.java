package dev.tenon.spark.query;

import dev.tenon.spark.scalar.SparkScalars;
import dev.tenon.yaml.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ArithmeticBinaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ArithmeticUnaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColumnReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ComparisonContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ParenthesizedExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PredicateContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryOrganizationContext;

/**
 * A query's parameters. They are parsed as markers and become literals only in the parsed tree, so
 * no value is ever read as SQL.
 */
final class ParameterMarkers {
  private static final Pattern MARKER = Pattern.compile("tenon_parameter_(\\d{1,6})_");
  private static final Pattern WHOLE = Pattern.compile("-?\\d{1,38}");
  private static final Pattern FRACTION = Pattern.compile("-?(0|[1-9]\\d*)\\.\\d+");

  private final List<String> values = new ArrayList<>();
  private final QueryText text;

  ParameterMarkers(Code code) {
    String marked = code.parameters().fill(code.text().value(), code.text(), this::marker);
    text = new QueryText(code, marked);
    for (TerminalNode token : text.all(TerminalNode.class)) {
      if (MARKER.matcher(token.getText()).find() && !isString(token) && !standsAlone(token)) {
        throw text.refused(
            "a parameter is a value, and cannot be a name", "use it where a literal would stand");
      }
    }
  }

  QueryText text() {
    return text;
  }

  void fill(QueryColumns columns) {
    for (TerminalNode token : text.all(TerminalNode.class)) {
      if (isString(token) && MARKER.matcher(token.getText()).find()) {
        text.replace(token, () -> MARKER.matcher(token.getText()).replaceAll(this::insideQuotes));
      }
    }
    for (ColumnReferenceContext reference : text.all(ColumnReferenceContext.class)) {
      Matcher marker = MARKER.matcher(reference.getText());
      if (marker.matches()) {
        String value = value(marker);
        boolean number =
            FRACTION.matcher(value).matches()
                || (WHOLE.matcher(value).matches() && needsNumber(reference, columns));
        text.replace(reference, () -> number ? "(" + value + ")" : SparkScalars.text(value));
      }
    }
  }

  /** Spark reads text as whatever it is compared with, but beside a decimal as a DOUBLE. */
  private static boolean needsNumber(ColumnReferenceContext reference, QueryColumns columns) {
    ParserRuleContext outer = reference;
    while (outer.getParent() != null
        && (QueryText.fills(outer, outer.getParent())
            || outer.getParent() instanceof ParenthesizedExpressionContext)) {
      outer = outer.getParent();
    }
    ParserRuleContext user = outer.getParent();
    if (user instanceof ArithmeticBinaryContext operation) {
      return operation.CONCAT_PIPE() == null;
    }
    if (user instanceof QueryOrganizationContext clauses) {
      return outer == clauses.limit || outer == clauses.offset;
    }
    if (user instanceof ComparisonContext || user instanceof PredicateContext) {
      ParserRuleContext test = user instanceof PredicateContext ? user.getParent() : user;
      return QueryText.within(test, IdentifierContext.class).stream()
          .anyMatch(name -> columns.isDecimal(QueryText.name(name)));
    }
    return user instanceof ArithmeticUnaryContext;
  }

  /** Not a raw one, in which no quote can be escaped. */
  private static boolean isString(TerminalNode token) {
    return token.getSymbol().getType() == SqlBaseLexer.STRING_LITERAL
        && token.getText().startsWith("'");
  }

  private static boolean standsAlone(TerminalNode token) {
    ParserRuleContext node = (ParserRuleContext) token.getParent();
    while (!(node instanceof ColumnReferenceContext) && node.getParent() != null) {
      node = node.getParent();
    }
    return node instanceof ColumnReferenceContext && MARKER.matcher(node.getText()).matches();
  }

  private String marker(String value) {
    values.add(value);
    return "tenon_parameter_" + (values.size() - 1) + "_";
  }

  private String value(MatchResult marker) {
    int index = Integer.parseInt(marker.group(1));
    return index < values.size() ? values.get(index) : marker.group();
  }

  private String insideQuotes(MatchResult marker) {
    String quoted = SparkScalars.text(value(marker));
    return Matcher.quoteReplacement(quoted.substring(1, quoted.length() - 1));
  }
}
