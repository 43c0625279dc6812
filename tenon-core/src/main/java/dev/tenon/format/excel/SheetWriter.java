package dev.tenon.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.value.Column;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * Replaces the cells of one sheet with a header and rows. They start at A1, or where the sheet's
 * table does, and take the styles of the header and the first row that were there.
 */
final class SheetWriter {
  private static final int WIDEST = 60;
  private static final int MEASURED_ROWS = 1000;

  /** How far down the old header is looked for. */
  private static final int SAMPLED_ROWS = 20;

  private static final String BLANK =
      """
      <worksheet xmlns="%s"><dimension ref="A1"/><sheetViews><sheetView workbookViewId="0">\
      <pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>\
      </sheetView></sheetViews><cols/><sheetData/></worksheet>""";

  private final WorkbookWriter book;
  private final WorkbookWriter.Sheet sheet;
  private final List<Column> columns;
  private final List<RowXml> sample = new ArrayList<>();
  private int lastLine;
  private boolean lostFormulas;

  SheetWriter(WorkbookWriter book, WorkbookWriter.Sheet sheet, List<Column> columns) {
    this.book = book;
    this.sheet = sheet;
    this.columns = columns;
  }

  WrittenSheet write(Path rowsFile, long rows, NoteCounts notes, ScanJob job) throws IOException {
    SheetTable table = table();
    int top = table == null ? 1 : table.area().top();
    int left = table == null ? 0 : table.area().left();
    CellWriter cells =
        book.cells(sheet, columns, IntStream.range(left, left + columns.size()).boxed().toList());
    cells.checkRoom(top, rows);
    Area after = new Area(top, left, top + (int) rows, left + columns.size() - 1);
    Path file = job.workspace().newFile("out");
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
        EngineCsvRecords records = new EngineCsvRecords(rowsFile, job)) {
      Element frame = sheet.isNew() ? newFrame(rowsFile) : readOld(top, out);
      int header = table == null ? widestRow() : 0;
      NavigableMap<Integer, RowXml.Cell> oldHeader = sampled(header);
      ColumnStyles styles =
          new ColumnStyles(HeaderNames.of(oldHeader, book.parts()), columns, left);
      writeHeader(after, oldHeader, styles, cells, out);
      writeRows(after, styles.ofRows(frame, sampled(header + 1)), records, cells, out);
      notes.add(NoteCounts.Note.KEPT_AS_TEXT, cells.keptAsText());
      Area before =
          table != null
              ? table.area()
              : new Area(top, left, lastLine, oldHeader.isEmpty() ? 0 : oldHeader.lastKey());
      clear(frame, after);
      if (table != null) {
        refit(table, after);
      }
      return new WrittenSheet(
          frame, file, before, after, area -> area.bottom() >= top, top > 1, lostFormulas);
    }
  }

  private @Nullable SheetTable table() throws IOException {
    List<SheetTable> tables = SheetTable.on(sheet.part(), book.parts());
    boolean pivot = !book.parts().related(sheet.part(), "pivotTable").isEmpty();
    if (tables.size() > 1 || pivot) {
      throw FileProblems.at(
          book.place(sheet),
          "the sheet holds "
              + (pivot ? "a pivot table" : "several tables")
              + ", which the rows would overwrite",
          "write to a sheet of its own");
    }
    return tables.isEmpty() ? null : tables.get(0);
  }

  private Element newFrame(Path rowsFile) throws IOException {
    String namespace = book.parts().read(book.parts().main()).getNamespaceURI();
    Element frame = Dom.parse(BLANK.formatted(namespace).getBytes(UTF_8));
    Element list = Dom.ensure(frame, "cols");
    int[] widths = widths(rowsFile);
    for (int field = 0; field < widths.length; field++) {
      String number = String.valueOf(field + 1);
      String width = String.valueOf(Math.min(WIDEST, widths[field] + 2));
      Dom.add(list, "col", "min", number, "max", number, "width", width, "customWidth", "1");
    }
    return frame;
  }

  /** Copies the rows above the header, samples the others, and gives the frame. */
  private Element readOld(int top, OutputStream out) throws IOException {
    try (SheetXml old = new SheetXml(book.parts().original(sheet.part()))) {
      for (RowXml row; (row = old.next()) != null; ) {
        lastLine = row.line();
        if (row.line() < top) {
          row.writeTo(out);
        } else {
          lostFormulas = lostFormulas || row.hasFormula();
          if (sample.size() <= SAMPLED_ROWS) {
            sample.add(row);
          }
        }
      }
      return old.frame();
    }
  }

  /** The first of the fullest rows, which passes over a title. */
  private int widestRow() {
    List<Long> filled =
        sample.stream()
            .map(row -> row.cells().values().stream().filter(RowXml.Cell::isFilled).count())
            .toList();
    return Math.max(0, filled.indexOf(filled.stream().max(Long::compare).orElse(0L)));
  }

  private NavigableMap<Integer, RowXml.Cell> sampled(int index) {
    return index < sample.size() ? sample.get(index).cells() : new TreeMap<>();
  }

  private void writeHeader(
      Area area,
      NavigableMap<Integer, RowXml.Cell> old,
      ColumnStyles styles,
      CellWriter cells,
      OutputStream out)
      throws IOException {
    StringBuilder xml = new StringBuilder("<row r=\"" + area.top() + "\">");
    for (int field = 0; field < columns.size(); field++) {
      Map.Entry<Integer, RowXml.Cell> model = old.floorEntry(styles.headerColumn(field));
      xml.append(
          cells.header(
              area.top(), field, model == null ? book.styles().bold() : model.getValue().style()));
    }
    out.write(xml.append("</row>").toString().getBytes(UTF_8));
  }

  private void writeRows(
      Area area, int[] styles, EngineCsvRecords records, CellWriter cells, OutputStream out)
      throws IOException {
    StringBuilder xml = new StringBuilder();
    int line = area.top();
    for (RowBuffer row; (row = records.next()) != null; xml.setLength(0)) {
      xml.append("<row r=\"").append(++line).append("\">");
      for (int field = 0; field < row.count; field++) {
        if (row.starts[field] < row.ends[field] || styles[field] != 0) {
          xml.append(cells.cell(line, field, styles[field], row.text(field)));
        }
      }
      out.write(xml.append("</row>").toString().getBytes(UTF_8));
    }
  }

  /** Merges would hide new cells, and links would lead where the old ones did. */
  private static void clear(Element frame, Area area) {
    for (String item : List.of("mergeCell", "hyperlink")) {
      for (Element list : Dom.all(frame, item + "s")) {
        Dom.all(list, item).stream()
            .filter(each -> Area.of(each.getAttribute("ref")).bottom() >= area.top())
            .forEach(Dom::remove);
        list.removeAttribute("count");
        if (Dom.all(list, item).isEmpty()) {
          Dom.remove(list);
        }
      }
    }
    SheetTable.clearFilter(frame);
    String used = new Area(1, 0, area.bottom(), area.right()).reference();
    Dom.all(frame, "dimension").forEach(dimension -> dimension.setAttribute("ref", used));
  }

  private void refit(SheetTable table, Area area) throws IOException {
    List<String> names = columns.stream().map(Column::name).toList();
    List<String> lost = new ArrayList<>(table.columnNames());
    lost.removeIf(old -> names.stream().anyMatch(old::equalsIgnoreCase));
    if (table.hasTotals()) {
      lost.add("#Totals");
    }
    book.noteLost(table.name(), lost);
    table.clear();
    table.resize(area, book.parts());
    table.setColumns(names);
  }

  private int[] widths(Path rowsFile) throws IOException {
    int[] widths = new int[columns.size()];
    for (int field = 0; field < widths.length; field++) {
      Column column = columns.get(field);
      // A date or number that does not fit shows as ####, so later rows need room too.
      int least =
          switch (column.type().kind()) {
            case TIMESTAMP -> 19;
            case DATE, NUMBER -> 10;
            default -> 7;
          };
      widths[field] = Math.max(least, column.name().length() + 1);
    }
    try (EngineCsvRecords records = new EngineCsvRecords(rowsFile, null)) {
      RowBuffer row;
      for (int count = 0; count < MEASURED_ROWS && (row = records.next()) != null; count++) {
        for (int field = 0; field < row.count; field++) {
          widths[field] = Math.max(widths[field], row.text(field).length());
        }
      }
    }
    return widths;
  }
}
