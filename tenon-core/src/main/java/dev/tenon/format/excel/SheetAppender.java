package dev.tenon.format.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.ExistingTable;
import dev.tenon.format.RowEdits;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.w3c.dom.Element;

/**
 * Lays an append or an upsert over a sheet's rows. A cell that does not change is copied as it is.
 */
final class SheetAppender {
  private final WorkbookWriter book;
  private final WorkbookWriter.Sheet sheet;
  private final List<Column> columns;
  private final int oldColumns;
  private final List<Integer> places;
  private final Area before;
  private final CellWriter cells;

  /** For each column of the sheet, the lines on which it changes. */
  private final NavigableMap<Integer, BitSet> changed = new TreeMap<>();

  /** For each column of the sheet, its style in the last old row, or else in the first. */
  private final Map<Integer, Integer> styles = new HashMap<>();

  private final List<SheetTable> tables;
  private final Map<Integer, SheetTable.CalculatedColumn> calculated = new HashMap<>();
  private final Map<Integer, SheetTable.CalculatedColumn> firstFormulas = new HashMap<>();
  private boolean changedFormulas;

  SheetAppender(
      WorkbookWriter book,
      WorkbookWriter.Sheet sheet,
      ExistingTable old,
      List<Column> columns,
      ScanJob job)
      throws IOException {
    this.book = book;
    this.sheet = sheet;
    this.columns = columns;
    SheetGrid grid = (SheetGrid) old.opened();
    int header = (int) grid.head().firstLine();
    int last = header;
    try (RowReader rows = old.body().rows(0, job)) {
      for (RowBuffer row; (row = rows.next()) != null; ) {
        last = (int) row.line;
      }
    }
    places = new ArrayList<>(old.fields());
    places.replaceAll(field -> field + grid.range().firstField());
    oldColumns = places.size();
    var extent = places.stream().mapToInt(place -> place).summaryStatistics();
    before = new Area(header, extent.getMin(), last, extent.getMax());
    for (int place = before.right() + 1; places.size() < columns.size(); place++) {
      places.add(place);
    }
    cells = book.cells(sheet, columns, places);
    tables =
        SheetTable.on(sheet.part(), book.parts()).stream()
            .filter(table -> table.area().top() == before.top() && table.area().overlaps(before))
            .toList();
    tables.forEach(table -> calculated.putAll(table.calculatedColumns()));
  }

  WrittenSheet add(RowEdits edits, NoteCounts notes, ScanJob job) throws IOException {
    Path file = job.workspace().newFile("out");
    int last = before.bottom();
    Element frame;
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
        SheetXml old = new SheetXml(book.parts().original(sheet.part()))) {
      RowXml next = old.next();
      for (RowBuffer values; (values = edits.next()) != null; ) {
        int line = edits.isNew() ? ++last : (int) edits.line();
        cells.checkRoom(before.top(), line - before.top());
        for (; next != null && next.line() < line; next = old.next()) {
          kept(next).writeTo(out);
        }
        RowXml row = RowXml.empty(line);
        if (next != null && next.line() == line) {
          row = kept(next);
          next = old.next();
        }
        edited(row, values, edits).writeTo(out);
      }
      for (; next != null; next = old.next()) {
        kept(next).writeTo(out);
      }
      frame = old.frame();
    }
    notes.add(NoteCounts.Note.KEPT_AS_TEXT, cells.keptAsText());
    Area after =
        new Area(before.top(), before.left(), last, before.right() + columns.size() - oldColumns);
    for (Element dimension : Dom.all(frame, "dimension")) {
      Area used = Area.of(dimension.getAttribute("ref"));
      dimension.setAttribute(
          "ref",
          new Area(
                  used.top(),
                  used.left(),
                  Math.max(used.bottom(), last),
                  Math.max(used.right(), after.right()))
              .reference());
    }
    growTables(after);
    return new WrittenSheet(frame, file, before, after, this::changes, true, changedFormulas);
  }

  private boolean changes(Area area) {
    return changed.subMap(area.left(), true, area.right(), true).values().stream()
        .map(lines -> lines.nextSetBit(area.top()))
        .anyMatch(line -> line >= 0 && line <= area.bottom());
  }

  /** An old row, of which only the header may change. */
  private RowXml kept(RowXml row) {
    if (row.line() > before.top() && row.line() <= before.bottom()) {
      if (row.line() == before.top() + 1 || row.line() == before.bottom()) {
        row.cells().forEach((column, cell) -> styles.put(column, cell.style()));
        noteFormulas(row);
      }
    } else if (row.line() == before.top() && columns.size() > oldColumns) {
      NavigableMap<Integer, RowXml.Cell> header = row.cells();
      Map.Entry<Integer, RowXml.Cell> model = header.floorEntry(before.right());
      for (int field = oldColumns; field < columns.size(); field++) {
        put(
            header,
            row.line(),
            field,
            cells.header(row.line(), field, model == null ? 0 : model.getValue().style()));
      }
      return row.with(header);
    }
    return row;
  }

  /**
   * LibreOffice does not mark a table's calculated columns, so one also counts whose last formula
   * is a copy of its first.
   */
  private void noteFormulas(RowXml row) {
    row.cells()
        .forEach(
            (column, cell) -> {
              RowXml.FormulaXml formula = cell.formula();
              Area place = new Area(row.line(), column, row.line(), column);
              if (formula == null
                  || !formula.get("ref").isEmpty()
                  || formula.text().isEmpty()
                  || tables.stream().noneMatch(table -> table.area().overlaps(place))) {
                return;
              }
              String text = XmlText.unescape(formula.text());
              var first =
                  firstFormulas.putIfAbsent(
                      column, new SheetTable.CalculatedColumn(text, false, row.line()));
              if (first != null && first.formulaOn(row.line()).equals(text)) {
                calculated.putIfAbsent(column, first);
              }
            });
  }

  private RowXml edited(RowXml row, RowBuffer values, RowEdits edits) throws IOException {
    NavigableMap<Integer, RowXml.Cell> all = row.cells();
    for (int field = 0; field < columns.size(); field++) {
      RowXml.Cell old = all.get(places.get(field));
      String value = field < values.count ? values.text(field) : "";
      int style = old != null ? old.style() : styles.getOrDefault(places.get(field), 0);
      SheetTable.CalculatedColumn formula = calculated.get(places.get(field));
      // A blank in a new row leaves a formula that was filled down in advance.
      boolean newBlank = edits.isNew() && value.isEmpty();
      if (newBlank && formula != null && (old == null || !old.isFilled())) {
        put(all, row.line(), field, cells.formula(row.line(), field, style, formula));
        changedFormulas = true;
      } else if (newBlank ? old == null : edits.changes(field)) {
        put(all, row.line(), field, cells.cell(row.line(), field, style, value));
      }
    }
    return row.with(all);
  }

  private void put(Map<Integer, RowXml.Cell> row, int line, int field, CharSequence xml) {
    int column = places.get(field);
    RowXml.Cell old =
        row.put(column, new RowXml.Cell(new String(xml.toString().getBytes(UTF_8), ISO_8859_1)));
    RowXml.FormulaXml formula = old == null ? null : old.formula();
    if (formula != null && formula.get("ref").contains(":")) {
      throw FileProblems.at(
          book.place(sheet) + "!" + CellRange.letters(column) + line,
          "the cell would be overwritten, but its formula also fills " + formula.get("ref"),
          "leave the column out of the rows, with missing: blank");
    }
    changedFormulas |= formula != null;
    changed.computeIfAbsent(column, any -> new BitSet()).set(line);
  }

  private void growTables(Area after) throws IOException {
    for (SheetTable table : tables) {
      Area area = table.area();
      if (table.hasTotals()
          && after.bottom() >= area.bottom()
          && after.bottom() > before.bottom()) {
        throw FileProblems.at(
            book.place(sheet),
            "the table " + Wording.quoted(table.name()) + " ends in a row of totals",
            "turn its total row off, or move the totals to another sheet");
      }
      boolean widens = area.right() == before.right() && after.right() > before.right();
      if (!table.hasTotals()) {
        table.resize(
            new Area(
                area.top(),
                area.left(),
                Math.max(area.bottom(), after.bottom()),
                widens ? after.right() : area.right()),
            book.parts());
        if (widens) {
          List<String> names = new ArrayList<>(table.columnNames());
          columns.subList(oldColumns, columns.size()).forEach(column -> names.add(column.name()));
          table.setColumns(names);
        }
      }
    }
  }
}
