package dev.tenon.spark.query;

import dev.tenon.expr.Expr;
import dev.tenon.expr.StorageType;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Select;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierSeqContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SelectClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StarContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableContext;

/** The columns that a query can name, whatever their case: its tables' and its own aliases. */
final class QueryColumns {
  private final Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> decimals = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> declared = new HashSet<>();
  private final Set<String> instants = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final QueryText text;

  QueryColumns(QueryText text, Collection<Select> tables) {
    this.text = text;
    for (Select table : tables) {
      for (Assignment column : table.columns()) {
        String name = column.field().label();
        declared.add(name);
        spellings.putIfAbsent(name, name);
        if (column.value() instanceof Expr.Cast cast) {
          if (cast.storage().equals(StorageType.INSTANT)) {
            instants.add(name);
          } else if (cast.storage().name().startsWith("DECIMAL")) {
            decimals.add(name);
          }
        }
      }
    }
    text.all(NamedExpressionContext.class).stream()
        .filter(item -> item.name != null)
        .forEach(item -> addAlias(QueryText.name(item.name)));
    text.all(IdentifierSeqContext.class)
        .forEach(list -> list.ident.forEach(name -> addAlias(QueryText.name(name))));
  }

  private void addAlias(String name) {
    declared.add(name);
    spellings.putIfAbsent(name, name);
  }

  boolean has(String name) {
    return spellings.containsKey(name);
  }

  boolean isDecimal(String name) {
    return decimals.contains(name);
  }

  /** By its name, or by a star other than that of {@code count(*)}. */
  boolean readsInstant() {
    boolean all =
        text.all(StarContext.class).stream().anyMatch(star -> !text.follows(star, "("))
            || !text.all(TableContext.class).isEmpty()
            || text.all(SelectClauseContext.class).isEmpty();
    return all
        ? !instants.isEmpty()
        : text.all(IdentifierContext.class).stream()
            .map(QueryText::name)
            .anyMatch(instants::contains);
  }

  /** As the embedded engine names a result: spelled as declared, and a repeat with a number. */
  List<String> ofResult(List<String> sparks) {
    List<String> names = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (String given : sparks) {
      String base = declared.contains(given) ? given : spellings.getOrDefault(given, given);
      String name = base;
      for (int repeat = 1; !taken.add(name.toLowerCase(Locale.ROOT)); repeat++) {
        name = base + "_" + repeat;
      }
      names.add(name);
    }
    return names;
  }
}
