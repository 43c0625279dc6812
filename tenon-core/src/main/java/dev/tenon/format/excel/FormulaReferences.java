package dev.tenon.format.excel;

import dev.tenon.format.grid.CellRange;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * Finds the cells that a formula may read, through names and tables. In doubt it finds too many.
 */
final class FormulaReferences {
  private static final String WORD = "[\\p{L}\\p{M}\\p{N}_.\\\\?]";
  private static final String COLUMN = "\\$?[A-Za-z]{1,3}";
  private static final String ROW = "\\$?\\d{1,7}";
  private static final Pattern TOKEN =
      Pattern.compile(
          "\"[^\"]*+\""
              + "|(?:(?<sheets>(?:'[^']*+')++|(?:\\[\\d+\\])?[^\\s\"'!(),;+*/^&=<>{}\\[\\]%$:-]++(?::"
              + WORD
              + "++)?)!)?"
              + "(?:(?<cells>"
              + COLUMN
              + ROW
              + "(?::"
              + COLUMN
              + ROW
              + ")?|"
              + COLUMN
              + ":"
              + COLUMN
              + "|"
              + ROW
              + ":"
              + ROW
              + ")(?!"
              + WORD
              + "|[(\\[])"
              + "|(?<name>"
              + WORD
              + "++)?(?<columns>\\[(?:'.|[^\\[\\]']|\\[(?:'.|[^\\]'])*+\\])*+\\])"
              + "|(?<word>"
              + WORD
              + "++))");
  private static final Pattern CORNER = Pattern.compile("(?:(\\$?)([A-Za-z]+))?(?:(\\$?)(\\d+))?");
  private static final Pattern RELATIVE_ROW = Pattern.compile("(?<![$\\d])\\d+");
  private static final Pattern SPECIFIER = Pattern.compile("\\[@?((?:'.|[^\\[\\]'])++)\\]");

  /** Cells of a sheet, which is given by its place in the workbook. */
  record Reference(int sheet, Area area) {}

  /**
   * Where a formula stands.
   *
   * @param down how far below the cell for which a shared formula's text was written
   * @param across likewise to the right
   */
  record Origin(int sheet, Area area, int down, int across) {}

  private record Table(int sheet, Area area, List<String> columns) {}

  private final WorkbookWriter book;
  private final Map<String, Integer> sheets = new HashMap<>();
  private final Map<String, Table> tables = new HashMap<>();
  private final Map<String, Map<Integer, String>> names = new HashMap<>();

  FormulaReferences(WorkbookWriter book) throws IOException {
    this.book = book;
    for (WorkbookWriter.Sheet sheet : book.sheets()) {
      sheets.put(key(sheet.name()), sheet.index());
      for (SheetTable table : SheetTable.on(sheet.part(), book.parts())) {
        tables.put(
            key(table.name()),
            new Table(
                sheet.index(),
                table.area(),
                table.columnNames().stream().map(FormulaReferences::key).toList()));
      }
    }
    for (Element name :
        Dom.all(book.parts().read(book.parts().main()), "definedNames", "definedName")) {
      names
          .computeIfAbsent(key(Dom.text(name, "name")), any -> new HashMap<>())
          .put(Dom.number(name, "localSheetId", -1), name.getTextContent());
    }
  }

  /** The formula as it is once copied so many rows down: {@code B2*$C$1} gives {@code B5*$C$1}. */
  static String copiedDown(String formula, int rows) {
    StringBuilder copy = new StringBuilder();
    int done = 0;
    for (Matcher token = TOKEN.matcher(formula); token.find(); ) {
      if (token.group("cells") != null) {
        copy.append(formula, done, token.start("cells"))
            .append(
                RELATIVE_ROW
                    .matcher(token.group("cells"))
                    .replaceAll(
                        row ->
                            String.valueOf(
                                Math.floorMod(Integer.parseInt(row.group()) - 1 + rows, Area.ROWS)
                                    + 1)));
        done = token.end("cells");
      }
    }
    return copy.append(formula, done, formula.length()).toString();
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  List<Reference> of(String formula, Origin origin) {
    List<Reference> found = new ArrayList<>();
    Deque<String> definitions = new ArrayDeque<>();
    Set<String> seen = new HashSet<>();
    Consumer<String> expand =
        definition -> {
          if (seen.add(definition)) {
            definitions.add(definition);
          }
        };
    boolean offset = scan(formula, origin, false, found, expand);
    while (!definitions.isEmpty()) {
      offset |= scan(definitions.remove(), origin, true, found, expand);
    }
    if (offset) {
      found.replaceAll(each -> new Reference(each.sheet, Area.ALL));
    }
    return found;
  }

  /** Whether it calls OFFSET, which can reach any cell of the sheets that it is given. */
  private boolean scan(
      String formula,
      Origin origin,
      boolean inName,
      List<Reference> found,
      Consumer<String> expand) {
    boolean offset = false;
    for (Matcher token = TOKEN.matcher(formula); token.find(); ) {
      List<Integer> on = sheets(token.group("sheets"), origin.sheet);
      if (token.group("cells") != null) {
        // As in A1:INDEX(...), whose other corner is only known once it is calculated.
        boolean open =
            formula.startsWith(":", token.end()) || formula.startsWith(":", token.start() - 1);
        Area area = open ? Area.ALL : area(token.group("cells"), origin, inName);
        on.forEach(sheet -> found.add(new Reference(sheet, area)));
      } else if (token.group("columns") != null && !on.isEmpty()) {
        table(
            Objects.requireNonNullElse(token.group("name"), ""),
            token.group("columns"),
            origin,
            found);
      } else if (token.group("word") != null && !on.isEmpty()) {
        String word = key(token.group("word"));
        boolean call = formula.startsWith("(", token.end());
        offset |= call && word.equals("offset");
        if (call && (word.equals("indirect") || word.equals("evaluate"))) {
          sheets.values().forEach(sheet -> found.add(new Reference(sheet, Area.ALL)));
        } else if (!call && tables.containsKey(word)) {
          table(word, "", origin, found);
        }
        Map<Integer, String> scopes = names.getOrDefault(word, Map.of());
        String definition = scopes.getOrDefault(on.get(0), scopes.get(-1));
        if (definition != null) {
          expand.accept(definition);
        }
      }
    }
    return offset;
  }

  /** One sheet, or those from one to another as in {@code Jan:Dec}; none in another workbook. */
  private List<Integer> sheets(@Nullable String prefix, int own) {
    if (prefix == null || prefix.equals("[0]")) {
      return List.of(own);
    }
    String plain =
        prefix.startsWith("'")
            ? prefix.substring(1, prefix.length() - 1).replace("''", "'")
            : prefix;
    if (plain.startsWith("[")) {
      return List.of();
    }
    Integer first = sheets.get(key(plain.substring(0, Math.max(0, plain.indexOf(':')))));
    Integer last = sheets.get(key(plain.substring(plain.indexOf(':') + 1)));
    return last == null
        ? List.of()
        : first == null
            ? List.of(last)
            : IntStream.rangeClosed(Math.min(first, last), Math.max(first, last)).boxed().toList();
  }

  /** In a name, a row or column without a dollar sign may be any. */
  private static Area area(String cells, Origin origin, boolean inName) {
    var rows = new IntSummaryStatistics();
    var columns = new IntSummaryStatistics();
    for (String text : cells.split(":", -1)) {
      Matcher corner = CORNER.matcher(text);
      boolean known = corner.matches();
      if (!known || corner.group(2) == null || (inName && corner.group(1).isEmpty())) {
        columns.accept(0);
        columns.accept(Area.ALL.right());
      } else {
        columns.accept(
            CellRange.fieldOf(corner.group(2)) + (corner.group(1).isEmpty() ? origin.across : 0));
      }
      if (!known || corner.group(4) == null || (inName && corner.group(3).isEmpty())) {
        rows.accept(1);
        rows.accept(Area.ROWS);
      } else {
        rows.accept(
            Integer.parseInt(corner.group(4)) + (corner.group(3).isEmpty() ? origin.down : 0));
      }
    }
    return new Area(
        Math.max(1, rows.getMin()),
        columns.getMin(),
        Math.min(Area.ROWS, rows.getMax()),
        columns.getMax());
  }

  /** As in {@code Sales[[#This Row],[price]]}. With no name, the table is the formula's own. */
  private void table(String name, String specifiers, Origin origin, List<Reference> found) {
    Table table =
        name.isEmpty()
            ? tables.values().stream()
                .filter(each -> each.sheet == origin.sheet && each.area.overlaps(origin.area))
                .findAny()
                .orElse(null)
            : tables.get(key(name));
    if (table == null) {
      return;
    }
    boolean thisRow = specifiers.startsWith("[@");
    var columns = new IntSummaryStatistics();
    for (Matcher each = SPECIFIER.matcher(specifiers); each.find(); ) {
      String specifier = each.group(1).replaceAll("'(.)", "$1");
      book.checkNotLost(name, specifier, origin.sheet);
      thisRow |= specifier.equalsIgnoreCase("#This Row");
      int column = table.columns.indexOf(key(specifier));
      if (column >= 0) {
        columns.accept(table.area.left() + column);
      }
    }
    Area rows = thisRow ? origin.area : table.area;
    boolean all = columns.getCount() == 0;
    found.add(
        new Reference(
            table.sheet,
            new Area(
                rows.top(),
                all ? table.area.left() : columns.getMin(),
                rows.bottom(),
                all ? table.area.right() : columns.getMax())));
  }
}
