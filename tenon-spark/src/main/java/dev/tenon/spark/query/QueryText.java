package dev.tenon.spark.query;

import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.yaml.Code;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.antlr.v4.runtime.tree.Trees;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.MultipartIdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StatementDefaultContext;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;
import org.jspecify.annotations.Nullable;

/** A user's query as Spark's parser gives it, which is written out again with edits. */
final class QueryText {
  private final Code code;
  private final CommonTokenStream tokens;
  private final QueryContext root;
  private final IdentityHashMap<ParseTree, Supplier<String>> edits = new IdentityHashMap<>();

  /** The SQL is the code's, with something in place of its parameters. */
  QueryText(Code code, String sql) {
    this.code = code;
    SqlBaseLexer lexer =
        new SqlBaseLexer(
            new UpperCaseCharStream(CharStreams.fromString(QuoteRewrites.respelled(sql))));
    lexer.removeErrorListeners();
    tokens = new CommonTokenStream(lexer);
    SqlBaseParser parser = new SqlBaseParser(tokens);
    parser.removeErrorListeners();
    parser.addErrorListener(new SyntaxErrorListener());
    if (!(parser.singleStatement().statement() instanceof StatementDefaultContext statement)) {
      throw notOneSelect();
    }
    if (lexer.has_unclosed_bracketed_comment) {
      throw invalid("a comment is not closed");
    }
    root = statement.query();
  }

  private final class SyntaxErrorListener extends BaseErrorListener {
    @Override
    public void syntaxError(
        Recognizer<?, ?> parser,
        Object symbol,
        int line,
        int column,
        String message,
        @Nullable RecognitionException cause) {
      Token token = (Token) symbol;
      if (tokens.getTokens(0, token.getTokenIndex(), SqlBaseLexer.SEMICOLON) != null) {
        throw notOneSelect();
      }
      throw invalid(
          token.getType() == Token.EOF
              ? "it ends too soon"
              : "syntax error at or near " + Wording.quoted(token.getText()));
    }
  }

  QueryContext root() {
    return root;
  }

  /** Each node of this kind, outer ones first. */
  <T> List<T> all(Class<T> kind) {
    return within(root, kind);
  }

  static <T> List<T> within(ParseTree node, Class<T> kind) {
    return Trees.getDescendants(node).stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Whether the node is all that the outer one holds. */
  static boolean fills(ParserRuleContext node, ParserRuleContext outer) {
    return node.getSourceInterval().equals(outer.getSourceInterval());
  }

  /** A name without its quotes. */
  static String name(ParseTree identifier) {
    if (identifier instanceof MultipartIdentifierContext path) {
      return String.join(".", path.parts.stream().map(QueryText::name).toList());
    }
    String text = identifier.getText();
    return text.startsWith("`") ? text.substring(1, text.length() - 1).replace("``", "`") : text;
  }

  static String lowerName(ParseTree identifier) {
    return name(identifier).toLowerCase(Locale.ROOT);
  }

  void replace(ParseTree node, Supplier<String> sql) {
    edits.put(node, sql);
  }

  /** On top of any earlier edit. */
  void change(ParseTree node, UnaryOperator<String> change) {
    Supplier<String> before = edits.getOrDefault(node, () -> parts(node));
    edits.put(node, () -> change.apply(before.get()));
  }

  boolean isEdited(ParseTree node) {
    return within(node, ParseTree.class).stream().anyMatch(edits::containsKey);
  }

  boolean follows(ParserRuleContext node, String token) {
    return tokens.get(node.getStart().getTokenIndex() - 1).getText().equals(token);
  }

  String original(ParserRuleContext node) {
    return tokens.getText(node);
  }

  String sql() {
    return sql(root);
  }

  String sql(ParseTree node) {
    Supplier<String> edit = edits.get(node);
    return edit == null ? parts(node) : edit.get();
  }

  /**
   * A space stands for whatever was between two tokens, so the cluster gets only what was vetted.
   */
  private String parts(ParseTree node) {
    if (node instanceof TerminalNode) {
      return node.getText();
    }
    StringBuilder sql = new StringBuilder();
    int last = -1;
    for (int index = 0; index < node.getChildCount(); index++) {
      ParseTree child = node.getChild(index);
      if (child.getSourceInterval().length() > 0) {
        boolean apart = last >= 0 && child.getSourceInterval().a > last + 1;
        String part = sql(child);
        sql.append(apart || (last >= 0 && wouldJoin(sql, part)) ? " " : "").append(part);
        last = child.getSourceInterval().b;
      }
    }
    return sql.toString();
  }

  /** An edit may put a word or a quote where there was none, as in {@code select(a)/b}. */
  private static boolean wouldJoin(CharSequence before, String after) {
    return isWordOrQuote(before.charAt(before.length() - 1)) && isWordOrQuote(after.charAt(0));
  }

  private static boolean isWordOrQuote(char c) {
    return Character.isLetterOrDigit(c) || "_'`".indexOf(c) >= 0;
  }

  TenonException refused(String message, String hint) {
    return code.text().problem(message).exception(hint);
  }

  private TenonException notOneSelect() {
    return refused("a sql step is one SELECT", "to change rows, select them as they should be");
  }

  private TenonException invalid(String why) {
    return refused(
        "this is not valid SQL: " + why,
        "on a cluster it is Spark's dialect; a name with spaces goes in double quotes");
  }
}
