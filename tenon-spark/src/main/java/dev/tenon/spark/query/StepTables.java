package dev.tenon.spark.query;

import dev.tenon.plan.Select;
import dev.tenon.problem.Problems;
import dev.tenon.spark.scalar.SparkScalars;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CtesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.MultipartIdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableNameContext;

/**
 * Binds each table that a query names to a step or to one of its own WITH queries. Both get names
 * that no catalog can hold, so that none of a catalog's tables is ever read in their place.
 */
final class StepTables {
  /** What is added to a name. */
  static final String SUFFIX = " #\\d+ (typed|part)";

  private final QueryText text;
  private final Function<String, Select> steps;
  private final Map<String, Select> tables = new LinkedHashMap<>();
  private final Map<String, String> names = new HashMap<>();
  private final Problems problems = new Problems();
  private int parts;

  private StepTables(QueryText text, Function<String, Select> steps) {
    this.text = text;
    this.steps = steps;
  }

  /** By the names that the edited query calls them. */
  static Map<String, Select> bind(QueryText text, Function<String, Select> steps) {
    StepTables bound = new StepTables(text, steps);
    bound.walk(text.root(), Map.of());
    bound.problems.throwIfAny();
    return bound.tables;
  }

  /** The map has the new names of the WITH queries in sight. */
  private void walk(ParseTree node, Map<String, String> outer) {
    if (node instanceof IdentifierReferenceContext reference) {
      bind(reference, outer);
      return;
    }
    Map<String, String> inScope =
        node instanceof QueryContext query && query.ctes() != null
            ? walkWithQueries(query.ctes(), outer)
            : outer;
    for (int index = 0; index < node.getChildCount(); index++) {
      if (!(node.getChild(index) instanceof CtesContext)) {
        walk(node.getChild(index), inScope);
      }
    }
  }

  private Map<String, String> walkWithQueries(CtesContext with, Map<String, String> outer) {
    Map<String, String> inScope = new HashMap<>(outer);
    for (NamedQueryContext part : with.namedQuery()) {
      String name = QueryText.name(part.name) + " #" + ++parts + " part";
      text.replace(part.name, () -> SparkScalars.name(name));
      if (with.RECURSIVE() != null) {
        inScope.put(QueryText.lowerName(part.name), name);
      }
      walk(part.query(), inScope);
      inScope.put(QueryText.lowerName(part.name), name);
    }
    return inScope;
  }

  private void bind(IdentifierReferenceContext reference, Map<String, String> inScope) {
    MultipartIdentifierContext path = reference.multipartIdentifier();
    String part = path.parts.size() == 1 ? inScope.get(QueryText.lowerName(path)) : null;
    String name = part == null ? step(QueryText.name(path)) : part;
    text.replace(reference, () -> SparkScalars.name(name));
    if (reference.getParent() instanceof TableNameContext table
        && table.tableAlias().getChildCount() == 0) {
      String alias = SparkScalars.name(QueryText.name(path.parts.get(path.parts.size() - 1)));
      text.change(table, sql -> sql + " AS " + alias);
    }
  }

  private String step(String step) {
    // Numbered, since Spark takes names that differ only by case for one.
    String name = names.get(step);
    if (name == null) {
      String fresh = step + " #" + (names.size() + 1) + " typed";
      names.put(step, fresh);
      problems.attempt(() -> steps.apply(step)).ifPresent(table -> tables.put(fresh, table));
      return fresh;
    }
    return name;
  }
}
