package dev.tenon.spark.query;

import dev.tenon.problem.Resources;
import dev.tenon.problem.Wording;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AliasedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AliasedRelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColumnReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CurrentLikeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionNameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InlineTableDefault2Context;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LateralViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedParameterLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedParameterMarkerContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.OptionsClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ParameterMarkerContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PosParameterLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PrimaryExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationPrimaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableNameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableValuedFunctionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TemporalClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TransformClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WatermarkClauseContext;

/** Refuses whatever in a query could reach past the steps. */
record QueryRestrictions(QueryText text) {
  /** Spark's own that only compute. Any other name may be a catalog's function or a vendor's. */
  static final Set<String> FUNCTIONS =
      Set.copyOf(
          List.of(
              Resources.text(QueryRestrictions.class, "functions.txt").strip().split("\\s+", -1)));

  private static final Set<Class<?>> RELATIONS =
      Set.of(
          TableNameContext.class,
          AliasedQueryContext.class,
          AliasedRelationContext.class,
          InlineTableDefault2Context.class,
          TableValuedFunctionContext.class);

  private static final Map<Class<?>, String> BARRED =
      Map.of(
          TransformClauseContext.class, "TRANSFORM",
          OptionsClauseContext.class, "a table's options",
          TemporalClauseContext.class, "a table's versions",
          WatermarkClauseContext.class, "WATERMARK",
          NamedParameterMarkerContext.class, "a variable",
          NamedParameterLiteralContext.class, "a variable",
          PosParameterLiteralContext.class, "a variable",
          ParameterMarkerContext.class, "a variable");

  /** Spark takes these for functions where no column has the name. */
  private static final Set<String> OF_SESSION =
      Set.of("user", "current_user", "session_user", "current_path");

  void check() {
    for (ParserRuleContext node : text.all(ParserRuleContext.class)) {
      BARRED.forEach((kind, what) -> refuseIf(kind.isInstance(node), what));
      refuseIf(
          node.getToken(SqlBaseParser.IDENTIFIER_KW, 0) != null && node.getChildCount() > 1,
          "IDENTIFIER()");
      if (node instanceof RelationPrimaryContext) {
        refuseIf(!RELATIONS.contains(node.getClass()), text.original(node));
      } else if (node instanceof FunctionNameContext) {
        checkFunction(node);
      } else if (node instanceof LateralViewContext view) {
        checkFunction(view.qualifiedName());
      }
    }
  }

  void checkBareWords(QueryColumns columns) {
    for (PrimaryExpressionContext word : text.all(PrimaryExpressionContext.class)) {
      if (word instanceof CurrentLikeContext || word instanceof ColumnReferenceContext) {
        String name = QueryText.lowerName(word);
        refuseIf(OF_SESSION.contains(name) && !columns.has(name), name);
      }
    }
  }

  private void checkFunction(ParserRuleContext name) {
    boolean qualified = name.getSourceInterval().length() > 1;
    if (qualified || !FUNCTIONS.contains(QueryText.lowerName(name))) {
      throw text.refused(
          "a sql step cannot use " + Wording.printable(name.getText()) + "() on Spark",
          "it has Spark's built-in functions, but none that reaches a file, network or setting");
    }
  }

  private void refuseIf(boolean barred, String what) {
    if (barred) {
      throw text.refused(
          "a sql step cannot use " + Wording.printable(what),
          "it reaches other steps, and no file, network or setting; read a file with a read step");
    }
  }
}
