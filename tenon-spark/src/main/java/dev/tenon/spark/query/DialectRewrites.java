package dev.tenon.spark.query;

import dev.tenon.spark.scalar.SparkScalars;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ArithmeticBinaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DataTypeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionCallContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RegularQuerySpecificationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SelectClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SortItemContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StarContext;

/** Edits everyday SQL that is valid on both engines, where Spark would give other rows. */
record DialectRewrites(QueryText text) {
  private static final Set<String> TEXT_TYPES = Set.of("varchar", "text");

  static void apply(QueryText text) {
    DialectRewrites rewrites = new DialectRewrites(text);
    text.all(ArithmeticBinaryContext.class).forEach(rewrites::divideInDoubles);
    text.all(FunctionCallContext.class).forEach(rewrites::alignFunction);
    for (DataTypeContext type : text.all(DataTypeContext.class)) {
      if (TEXT_TYPES.contains(type.getText().toLowerCase(Locale.ROOT))) {
        text.replace(type, () -> "STRING");
      }
    }
    text.all(QueryContext.class).forEach(rewrites::sortByPositions);
    for (SortItemContext item : text.all(SortItemContext.class)) {
      if (item.nullOrder == null) {
        text.change(item, sql -> sql + " NULLS LAST");
      }
    }
    for (SelectClauseContext select : text.all(SelectClauseContext.class)) {
      select.namedExpressionSeq().namedExpression().forEach(rewrites::keepName);
    }
  }

  /** Spark would stop at a divisor of zero, and cut a quotient of decimals short. */
  private void divideInDoubles(ArithmeticBinaryContext operation) {
    if (operation.SLASH() != null) {
      text.replace(operation, () -> quotient(text.sql(operation.left), text.sql(operation.right)));
    }
  }

  private void alignFunction(FunctionCallContext call) {
    String name = QueryText.lowerName(call.functionName());
    if (name.equals("avg") || name.equals("mean")) {
      text.change(call, sql -> quotient("sum" + afterName(sql), "count" + afterName(sql)));
    } else if (name.equals("concat") && !call.argument.isEmpty()) {
      // It skips blanks.
      text.change(call, sql -> "concat_ws('', " + afterName(sql).substring(1));
    }
  }

  /** After a HAVING, Spark cannot sort by an aggregate, even by one that is selected. */
  private void sortByPositions(QueryContext query) {
    if (query.queryTerm().getChild(0).getChild(0) instanceof RegularQuerySpecificationContext select
        && select.havingClause() != null) {
      List<String> selected =
          select.selectClause().namedExpressionSeq().namedExpression().stream()
              .takeWhile(item -> !isWhole(item, StarContext.class))
              .map(item -> item.expression().getText())
              .toList();
      for (SortItemContext item : query.queryOrganization().order) {
        String key = item.expression().getText();
        if (key.contains("(") && selected.contains(key)) {
          text.replace(item.expression(), () -> Integer.toString(selected.indexOf(key) + 1));
        }
      }
    }
  }

  /** Spark would name a column after the edited expression. */
  private void keepName(NamedExpressionContext item) {
    if (item.name != null || item.identifierList() != null) {
      return;
    }
    String written = text.original(item);
    if (item.getText().equalsIgnoreCase("count(*)")) {
      text.change(item, sql -> sql + " AS `count_star()`");
    } else if (text.isEdited(item) && !isWhole(item, StarContext.class)) {
      String name = isWhole(item, ArithmeticBinaryContext.class) ? "(" + written + ")" : written;
      text.change(item, sql -> sql + " AS " + SparkScalars.name(name));
    }
  }

  private static boolean isWhole(ParserRuleContext item, Class<? extends ParserRuleContext> kind) {
    List<? extends ParserRuleContext> found = QueryText.within(item, kind);
    return !found.isEmpty() && QueryText.fills(found.get(0), item);
  }

  private static String quotient(String dividend, String divisor) {
    return "try_divide(" + dividend + " * 1D, " + divisor + ")";
  }

  private static String afterName(String call) {
    return call.substring(call.indexOf('('));
  }
}
