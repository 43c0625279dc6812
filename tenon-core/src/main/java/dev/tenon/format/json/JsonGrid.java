package dev.tenon.format.json;

import dev.tenon.format.cell.CellRules;
import dev.tenon.format.csv.ChunkBoundaries;
import dev.tenon.format.csv.TextFile;
import dev.tenon.format.grid.CleanFile;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.GridSurvey;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.ReadLimits;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.grid.SpeculativeCopies;
import dev.tenon.format.typing.FormatConventions;
import dev.tenon.problem.TenonException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The table in an array of objects, or in objects that follow one another. */
final class JsonGrid implements Grid {
  /** How many columns a file is taken to have before it is read. */
  private static final int LIKELY_WIDTH = 50;

  private final TextFile file;
  private final boolean lines;
  private final JsonRowPath path;
  private final JsonKeyTree keys = new JsonKeyTree();
  private final List<JsonSplit> splits = new ArrayList<>();
  private final List<Long> splitRows = new ArrayList<>();

  /** The survey of a split, whose fields are in the order of its own keys. */
  private record SplitSurvey(JsonKeyTree keys, GridSurvey survey, NoteCounts notes, long lines)
      implements Serializable {}

  /**
   * Reads nothing yet.
   *
   * @param lines whether the file is named as JSON Lines
   */
  JsonGrid(TextFile file, boolean lines, JsonRowPath path) {
    this.path = path;
    this.lines = lines;
    this.file = file;
  }

  @Override
  public GridScan scan(CellRules rules, ScanJob job) {
    GridSurvey survey = new GridSurvey(rules);
    NoteCounts notes = new NoteCounts();
    CleanFile draft = null;
    if (job.workers() == null) {
      try (RowReader rows = new JsonRows(file, path, keys, JsonSplit.ALL, job)) {
        draft = SpeculativeCopies.survey(rows, 0, survey, job);
        notes.addAll(rows.notes());
      }
      splits.add(JsonSplit.ALL);
      splitRows.add(survey.rows());
    } else {
      surveyInSplits(rules, survey, notes, job);
    }
    path.checkFound(keys, name());
    notes.add(NoteCounts.Note.JSON_WRAPPERS, path.outer().size());
    List<String> header = keys.header(survey);
    if (header.isEmpty()) {
      throw FileProblems.at(
          name(),
          "it is empty: no object in it has a key",
          "a table needs an object that names its columns");
    }
    return new GridScan(header, survey, draft, notes);
  }

  /**
   * Surveys a file in parallel, split at line ends. A split that parses by itself must end between
   * two objects. From the first split that does not, the rest is read as one: either its objects
   * span lines, or it has a fault, which is then reported at its true line.
   */
  private void surveyInSplits(CellRules rules, GridSurvey survey, NoteCounts notes, ScanJob job) {
    List<Long> cuts =
        lines ? ChunkBoundaries.of(file, 0, LIKELY_WIDTH, job) : List.of(0L, Long.MAX_VALUE);
    int count = cuts.size() - 1;
    List<List<SplitSurvey>> guesses =
        count == 1
            ? List.of(List.of())
            : job.spread(
                count,
                (index, taskJob) ->
                    guess(new JsonSplit(cuts.get(index), cuts.get(index + 1), 0), rules, taskJob));
    long linesAbove = 0;
    boolean rest = false;
    for (int index = 0; index < count && !rest; index++) {
      rest = guesses.get(index).isEmpty();
      JsonSplit split =
          new JsonSplit(cuts.get(index), cuts.get(rest ? count : index + 1), linesAbove);
      SplitSurvey found =
          rest
              ? job.call((only, taskJob) -> survey(split, rules, taskJob))
              : guesses.get(index).get(0);
      int[] fields = keys.adopt(found.keys);
      if (keys.fields() > ReadLimits.COLUMNS) {
        throw ReadLimits.tooManyColumns(name());
      }
      survey.append(found.survey, rest ? 0 : linesAbove, field -> fields[field]);
      notes.addAll(found.notes);
      splits.add(split);
      splitRows.add(found.survey.rows());
      linesAbove += found.lines;
    }
  }

  private List<SplitSurvey> guess(JsonSplit split, CellRules rules, ScanJob job) {
    try {
      return List.of(survey(split, rules, job));
    } catch (TenonException e) {
      return List.of();
    }
  }

  private SplitSurvey survey(JsonSplit split, CellRules rules, ScanJob job) {
    JsonKeyTree own = new JsonKeyTree();
    try (JsonRows rows = new JsonRows(file, path, own, split, job)) {
      GridSurvey survey = new GridSurvey(rules);
      survey.addAll(rows);
      return new SplitSurvey(own, survey, rows.notes(), rows.linesRead());
    }
  }

  @Override
  public int pieces() {
    return splits.size();
  }

  @Override
  public long rowsIn(int split) {
    return splitRows.get(split);
  }

  @Override
  public RowReader rows(int split, ScanJob job) {
    return new JsonRows(file, path, keys, splits.get(split), job);
  }

  @Override
  public FormatConventions conventions() {
    return FormatConventions.COMMA_SEPARATED;
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public String place(long line, int field) {
    return name() + ":" + line;
  }

  TextFile file() {
    return file;
  }

  JsonRowPath path() {
    return path;
  }

  JsonKeyTree keys() {
    return keys;
  }
}
