package dev.tenon.run;

import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import dev.tenon.plan.Table;
import dev.tenon.problem.Wording;
import dev.tenon.sql.Graph;
import dev.tenon.sql.Macros;
import dev.tenon.sql.Scalars;
import dev.tenon.sql.Scans;
import dev.tenon.sql.Statements;
import dev.tenon.step.Lowering.Planned;
import dev.tenon.step.Step;
import dev.tenon.step.Write;
import dev.tenon.table.CsvCursor;
import dev.tenon.table.FileSources;
import dev.tenon.value.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A pipeline as a script for DuckDB: one view a step, and a query for each result. */
final class Listing {
  private static final int MOST_INLINE_CELLS = 2000;

  private final List<Planned> steps;
  private final FileSources sources;
  private final String pipeline;

  Listing(List<Planned> steps, FileSources sources, String pipeline) {
    this.sources = sources;
    this.steps = steps;
    this.pipeline = pipeline;
  }

  String endingWith(Table last) {
    List<Select> selects = new ArrayList<>(List.of(last.select()));
    steps.forEach(step -> selects.add(step.lowered().table().select()));
    Statements statements = new Statements(new Graph(selects));
    Set<String> taken = new HashSet<>();
    StringBuilder body = new StringBuilder();
    Table shown = null;
    for (Planned step : steps) {
      Table table = step.lowered().table();
      String kind = Step.kindOf(step.step().getClass());
      body.append('\n').append(comment(step.name().value() + ": " + kind));
      if (step.step() instanceof Write write) {
        body.append(comment("These rows go to " + write.write().value()));
        body.append(statements.select(table.select())).append(";\n");
        shown = table;
        continue;
      }
      String view =
          Scalars.name(
              Names.unused(step.name().value(), name -> !taken.add(name.toLowerCase(Locale.ROOT))));
      String rows =
          table.plan() instanceof Plan.Scan scan && !statements.isKept(scan)
              ? scanned(scan, statements, body)
              : statements.rowsOf(table.plan());
      body.append("CREATE VIEW ").append(view).append(" AS\n  ").append(rows).append(";\n");
      statements.keep(table.plan(), view);
    }
    if (shown == null || shown.plan() != last.plan()) {
      body.append('\n').append(statements.select(last.select())).append(";\n");
    }
    StringBuilder script =
        new StringBuilder(
            comment(
                "The steps of "
                    + pipeline
                    + ", for DuckDB 2. Cells are text, and are cast where a step computes."));
    script.append(comment("A run also checks keys and counts rows, which is left out here."));
    script.append("SET TimeZone = 'UTC';\n");
    new Macros()
        .define(statements.macros())
        .forEach(macro -> script.append('\n').append(macro).append('\n'));
    return script.append(body).toString();
  }

  /**
   * A file that Tenon has to tidy first is written out if it is small, else left to the reader to
   * save.
   */
  private String scanned(Plan.Scan scan, Statements statements, StringBuilder body) {
    List<CleanCsv> parts = scan.source().parts();
    if (parts.stream().noneMatch(CleanCsv::copy)) {
      return statements.rowsOf(scan);
    }
    Scans scans = statements.scans(scan);
    String columns = String.join(", ", scans.columns());
    long cells = parts.stream().mapToLong(CleanCsv::rows).sum() * scan.columns().size();
    if (cells == 0 || cells > MOST_INLINE_CELLS) {
      String file = scan.name().replaceAll("[^\\p{L}\\p{N}_-]", "_") + ".tidy.csv";
      body.append(comment("Tenon reads this itself. To run the script, first save its rows:"));
      body.append(
          comment(
              "  tenon show "
                  + Wording.shellWord(pipeline)
                  + " "
                  + Wording.shellWord(scan.name())
                  + " > ./"
                  + file));
      return scans.numbered(
          "FROM read_csv("
              + Scalars.text(file)
              + ", header = true, all_varchar = true, delim = ',', quote = '\"', escape = '\"', comment = '', skip = 0) AS t("
              + columns
              + ")");
    }
    StringJoiner rows = new StringJoiner(",\n    ");
    for (CleanCsv part : parts) {
      for (CsvCursor.Range range : sources.ranges(part)) {
        try (CsvCursor cursor = new CsvCursor(part, range)) {
          while (cursor.next()) {
            rows.add(values(cursor));
          }
        }
      }
    }
    return scans.numbered(
        "SELECT CAST(COLUMNS(*) AS VARCHAR) FROM (VALUES\n    " + rows + ") AS t(" + columns + ")");
  }

  private static String values(CsvCursor row) {
    return row.cells().stream()
        .map(cell -> cell.isEmpty() ? "NULL" : Scalars.text(cell))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static String comment(String text) {
    return "-- " + Wording.printable(text) + "\n";
  }
}
