package dev.tenon.table.json;

import dev.tenon.table.cell.CellRules;
import dev.tenon.table.grid.CleanFile;
import dev.tenon.table.grid.Drafts;
import dev.tenon.table.grid.Faults;
import dev.tenon.table.grid.Grid;
import dev.tenon.table.grid.Job;
import dev.tenon.table.grid.Rows;
import dev.tenon.table.grid.Scan;
import dev.tenon.table.grid.Survey;
import dev.tenon.table.text.TextFile;
import dev.tenon.table.typing.Conventions;
import java.util.List;

/** The table in an array of objects, or in objects that follow one another. */
public final class JsonGrid implements Grid {
  private final TextFile file;
  private final boolean lines;
  private final Keys keys = new Keys();

  /**
   * Reads nothing yet.
   *
   * @param lines whether the file is named as JSON Lines
   */
  public JsonGrid(TextFile file, boolean lines) {
    this.lines = lines;
    this.file = file;
  }

  @Override
  public Scan scan(CellRules rules, Job job) {
    try (Rows rows = rows(0, job)) {
      Survey survey = new Survey(rules);
      CleanFile draft = Drafts.survey(rows, 0, survey, job);
      List<String> header = keys.header(survey);
      if (header.isEmpty()) {
        throw Faults.at(
            name(),
            "it is empty: no object in it has a key",
            "a table needs an object that names its columns");
      }
      return new Scan(header, survey, draft, rows.notes());
    }
  }

  @Override
  public Rows rows(int piece, Job job) {
    return new JsonRows(file, lines, keys, job);
  }

  @Override
  public Conventions conventions() {
    return Conventions.COMMA_SEPARATED;
  }

  @Override
  public boolean mayHaveTotals() {
    return false;
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public String place(long line, int field) {
    return name() + ":" + line;
  }
}
