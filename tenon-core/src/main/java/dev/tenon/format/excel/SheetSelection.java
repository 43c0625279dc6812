package dev.tenon.format.excel;

import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.NoteCounts.Note;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the sheets of a workbook that a read means. */
public final class SheetSelection {
  static final String ALL = "*";

  /** In rising order. */
  private enum Content {
    NOTHING,
    ONE_COLUMN,
    ONE_ROW,
    TABLE
  }

  private final Workbook workbook;
  private final String file;
  private final CellRange range;

  public SheetSelection(Path path, String file, CellRange range, ScanJob job) {
    this.workbook = Workbook.open(path, file, job);
    this.file = file;
    this.range = range;
  }

  public List<String> names() {
    return workbook.sheetNames();
  }

  /**
   * The sheets to read, of which there is at least one.
   *
   * @param wanted a name, {@link #ALL}, or null for the only sheet with a table
   */
  List<SheetGrid> choose(@Nullable String wanted, NoteCounts notes, ScanJob job) {
    List<String> names = workbook.sheetNames();
    if (wanted != null && !wanted.equals(ALL)) {
      return List.of(grid(named(wanted)));
    } else if (names.size() == 1) {
      return List.of(grid(0));
    }
    List<Content> contents =
        IntStream.range(0, names.size()).mapToObj(sheet -> content(sheet, job)).toList();
    List<SheetGrid> filled = having(contents, Content.ONE_COLUMN);
    List<SheetGrid> tables = having(contents, wanted == null ? Content.TABLE : Content.ONE_ROW);
    List<SheetGrid> chosen = tables.isEmpty() ? filled : tables;
    if (chosen.isEmpty()) {
      throw FileProblems.at(
          file,
          "every sheet of the workbook is empty",
          "a table needs a row that names its columns");
    } else if (chosen.size() > 1 && wanted == null) {
      List<String> choices = filled.stream().map(SheetGrid::sheetName).toList();
      List<Fix> fixes = new ArrayList<>();
      Stream.concat(chosen.stream(), filled.stream())
          .map(SheetGrid::sheetName)
          .distinct()
          .forEach(name -> fixes.add(Fix.of("Read " + Wording.printable(name), "sheet", name)));
      Fix all = Fix.of("Read all sheets", "sheet", ALL);
      throw Problem.of(file + " has several filled sheets: " + Wording.list(choices))
          .withHint(
              "name one on the read, as in " + fixes.get(0) + ", or take them all with " + all)
          .withFixes(fixes)
          .withFix(all)
          .exception();
    }
    notes.add(Note.SHEETS, (wanted == null ? filled.size() : names.size()) - chosen.size());
    return chosen;
  }

  /** Frees the workbook's text, which is read again if it is needed again. */
  void forgetText() {
    workbook.forgetText();
  }

  private int named(String wanted) {
    List<String> names = workbook.sheetNames();
    int found = names.indexOf(wanted);
    for (int sheet = 0; found < 0 && sheet < names.size(); sheet++) {
      found = names.get(sheet).strip().equalsIgnoreCase(wanted.strip()) ? sheet : -1;
    }
    if (found < 0) {
      throw Problem.of(file + " has no sheet " + Wording.quoted(wanted))
          .exception(Suggestions.hint(wanted, names, "sheets"));
    }
    return found;
  }

  private Content content(int sheet, ScanJob job) {
    int rowCount = 0;
    int column = -1;
    boolean wide = false;
    try (RowReader rows = workbook.rows(sheet, CellRange.ALL, job)) {
      for (RowBuffer row; !(wide && rowCount > 1) && (row = rows.next()) != null; ) {
        rowCount += row.isEmpty() ? 0 : 1;
        for (int field = 0; field < row.count; field++) {
          if (row.isFilled(field)) {
            wide |= column >= 0 && column != field;
            column = field;
          }
        }
      }
    }
    if (!wide) {
      return rowCount == 0 ? Content.NOTHING : Content.ONE_COLUMN;
    }
    return rowCount == 1 ? Content.ONE_ROW : Content.TABLE;
  }

  private List<SheetGrid> having(List<Content> contents, Content least) {
    return IntStream.range(0, contents.size())
        .filter(sheet -> contents.get(sheet).compareTo(least) >= 0)
        .mapToObj(this::grid)
        .toList();
  }

  private SheetGrid grid(int sheet) {
    return new SheetGrid(workbook, sheet, file, range);
  }
}
