package dev.tenon.engine.sql;

import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import dev.tenon.plan.Source;
import dev.tenon.value.Names;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** A script for DuckDB. */
public final class DuckDbScript implements SqlScript {
  private final DuckDbStatements statements;
  private final Set<String> taken = new HashSet<>();
  private final IdentityHashMap<Plan, String> supplied = new IdentityHashMap<>();

  public DuckDbScript(PlanGraph graph) {
    statements = new DuckDbStatements(graph);
  }

  @Override
  public String engine() {
    return "DuckDB 2";
  }

  @Override
  public boolean reads(Source source) {
    return source.parts().stream().noneMatch(CleanCsv::copy);
  }

  @Override
  public void readInstead(Plan.Scan scan, String file) {
    String dialect = "delim = ',', quote = '\"', escape = '\"', comment = '', skip = 0";
    String path = DuckDbScalars.text(file);
    supply(scan, "FROM read_csv(" + path + ", header = true, all_varchar = true, " + dialect + ")");
  }

  @Override
  public void spellOut(Plan.Scan scan, List<List<String>> rows) {
    String listed = String.join(",\n    ", rows.stream().map(DuckDbScript::values).toList());
    supply(scan, "SELECT CAST(COLUMNS(*) AS VARCHAR) FROM (VALUES\n    " + listed + ")");
  }

  @Override
  public void expect(Plan.Routine routine, String table) {
    statements.keep(routine, statements.over(routine, DuckDbScalars.name(table)));
  }

  private void supply(Plan.Scan scan, String cells) {
    DuckDbScans scans = statements.scans(scan);
    String query = scans.numbered(cells + " AS t(" + String.join(", ", scans.columns()) + ")");
    supplied.put(scan, query);
    statements.keep(scan, "(" + query + ")");
  }

  private static String values(List<String> row) {
    return row.stream()
        .map(cell -> cell.isEmpty() ? "NULL" : DuckDbScalars.text(cell))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  @Override
  public String view(String step, Plan plan) {
    String view =
        DuckDbScalars.name(Names.unused(step, name -> !taken.add(name.toLowerCase(Locale.ROOT))));
    String rows =
        Objects.requireNonNullElseGet(supplied.remove(plan), () -> statements.rowsOf(plan));
    statements.keep(plan, view);
    return "CREATE VIEW " + view + " AS\n  " + rows + ";\n";
  }

  @Override
  public String select(Select select) {
    return statements.select(select) + ";\n";
  }

  @Override
  public String preamble() {
    StringBuilder preamble = new StringBuilder("SET TimeZone = 'UTC';\n");
    new Macros()
        .define(statements.macros())
        .forEach(macro -> preamble.append('\n').append(macro).append('\n'));
    return preamble.toString();
  }
}
