package dev.tenon.format.csv;

import dev.tenon.format.ExistingTable;
import dev.tenon.format.WriteSettings;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.FormulaGuard;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.option.TextOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import dev.tenon.value.CsvQuoting;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Makes fields of cells, with quotes where the file that they go into has them. */
final class ExistingQuoting {
  /** In a file of one column, any of these could be taken for its separator. */
  private static final String SEPARATORS = ",;\t|~^";

  private final CsvDialect dialect;
  private final WriteSettings settings;
  private final NoteCounts notes;
  private final boolean[] quotesValues;
  private final boolean[] quotesBlanks;
  private final boolean quotesNames;

  /** The rows are some of the old table's, and the header is its line as it stands. */
  ExistingQuoting(
      ExistingTable old,
      CsvDialect dialect,
      List<RowBuffer> rows,
      RowBuffer header,
      WriteSettings settings,
      NoteCounts notes) {
    this.dialect = dialect;
    this.settings = settings;
    this.notes = notes;
    quotesNames = habit(List.of(header), old.fields(), true).orElse(false);
    List<Column> columns = settings.columns();
    quotesValues = new boolean[columns.size()];
    quotesBlanks = new boolean[columns.size()];
    Map<Boolean, Boolean> byText = new HashMap<>();
    for (boolean text : List.of(true, false)) {
      List<Integer> alike =
          IntStream.range(0, old.columns().size())
              .filter(column -> columns.get(column).type().kind().isText() == text)
              .mapToObj(old.fields()::get)
              .toList();
      byText.put(text, habit(rows, alike, true).orElse(quotesNames && text));
    }
    boolean all = !byText.containsValue(false);
    boolean blanks = habit(rows, old.fields(), false).orElse(all);
    for (int column = 0; column < columns.size(); column++) {
      List<Integer> own =
          column < old.fields().size() ? List.of(old.fields().get(column)) : List.of();
      quotesValues[column] =
          habit(rows, own, true)
              .orElse(byText.getOrDefault(columns.get(column).type().kind().isText(), false));
      quotesBlanks[column] = columns.size() == 1 || habit(rows, own, false).orElse(blanks);
    }
  }

  /**
   * Whether the filled, or the blank, cells that need no quotes all have them; empty if none shows.
   */
  private Optional<Boolean> habit(List<RowBuffer> rows, List<Integer> fields, boolean filled) {
    Optional<Boolean> found = Optional.empty();
    for (RowBuffer row : rows) {
      for (int field : fields) {
        String cell = row.text(field);
        if (field < row.count
            && cell.isEmpty() != filled
            && !needsQuotes(cell)
            && cell.indexOf('#') < 0) {
          if ((row.marks[field] & CellFlags.QUOTED) == 0) {
            return Optional.of(false);
          }
          found = Optional.of(true);
        }
      }
    }
    return found;
  }

  String name(int column) {
    return field(settings.columns().get(column).name(), quotesNames);
  }

  String field(int column, String cell) {
    return field(cell, cell.isEmpty() ? quotesBlanks[column] : quotesValues[column]);
  }

  private String field(String cell, boolean always) {
    byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
    boolean guarded =
        !settings.options().keepFormulas() && FormulaGuard.needsGuard(bytes, 0, bytes.length);
    notes.add(NoteCounts.Note.GUARDS_ADDED, guarded ? 1 : 0);
    String text = guarded ? "'" + cell : cell;
    return always || needsQuotes(text) ? quoted(text) : text;
  }

  String quoted(String text) {
    return switch (dialect.quotes()) {
      case BACKSLASH -> '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
      case STANDARD -> '"' + text.replace("\"", "\"\"") + '"';
      case NONE ->
          throw Problem.of(
                  settings.name()
                      + " does not use quotes, which "
                      + Wording.quoted(text)
                      + " needs")
              .exception("take the separator and any line break out of that value");
    };
  }

  boolean needsQuotes(String cell) {
    boolean plainQuotes = dialect.quotes() == TextOptions.Quotes.NONE;
    for (int at = 0; at < cell.length(); at++) {
      char character = cell.charAt(at);
      if ((CsvQuoting.needsQuotes(character, dialect.separator())
              && !(plainQuotes && character == '"'))
          || (!dialect.splits() && SEPARATORS.indexOf(character) >= 0)) {
        return true;
      }
    }
    return false;
  }
}
