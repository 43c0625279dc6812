package dev.tenon.format.excel;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * Finds the formulas and pivot tables that depend on written cells, however indirectly. The
 * formulas lose their saved results, and the pivot tables are refreshed when the workbook is
 * opened.
 */
final class StaleResults {
  /** A formula, or with its part a pivot table's cache, and the cells that it fills. */
  private static final class Dependent {
    final List<FormulaReferences.Reference> fills = new ArrayList<>(1);
    @Nullable String cache;
    boolean stale;
  }

  private record Shared(String text, int line, int column) {}

  private final WorkbookWriter book;
  private final WorkbookParts parts;
  private final Map<Integer, WrittenSheet> written;
  private final FormulaReferences references;
  private final AreaIndex<Dependent> readers = new AreaIndex<>();
  private final Deque<Dependent> found = new ArrayDeque<>();

  /** By sheet and then by line, the columns whose results are stale. */
  private final Map<Integer, Map<Integer, BitSet>> stale = new HashMap<>();

  /** Takes the written sheets by their places in the workbook. */
  StaleResults(WorkbookWriter book, Map<Integer, WrittenSheet> written) throws IOException {
    this.book = book;
    this.parts = book.parts();
    this.written = written;
    references = new FormulaReferences(book);
    for (WorkbookWriter.Sheet sheet : book.sheets()) {
      WrittenSheet own = written.get(sheet.index());
      // Only the rows above a replaced table, or those of an append, can hold formulas.
      if (sheet.isWorksheet() && !sheet.isNew() && (own == null || own.keepsRows())) {
        readFormulas(sheet, own);
      }
    }
    readPivots();
    while (!found.isEmpty()) {
      spread(found.remove());
    }
  }

  private void readFormulas(WorkbookWriter.Sheet sheet, @Nullable WrittenSheet own)
      throws IOException {
    Map<String, Shared> shared = new HashMap<>();
    try (SheetXml rows =
        own == null ? new SheetXml(parts.original(sheet.part())) : SheetXml.ofRows(own.rows())) {
      for (RowXml row; (row = rows.next()) != null; ) {
        if (row.hasFormula()) {
          for (Map.Entry<Integer, RowXml.Cell> cell : row.cells().entrySet()) {
            RowXml.FormulaXml formula = cell.getValue().formula();
            if (formula != null) {
              readFormula(sheet.index(), row.line(), cell.getKey(), formula, shared);
            }
          }
        }
      }
    }
  }

  private void readFormula(
      int sheet, int line, int column, RowXml.FormulaXml formula, Map<String, Shared> shared) {
    Shared source = new Shared(formula.text(), line, column);
    Area area = new Area(line, column, line, column);
    String type = formula.get("t");
    if (type.equals("shared") && formula.text().isEmpty()) {
      source = shared.getOrDefault(formula.get("si"), source);
    } else if (type.equals("shared")) {
      shared.put(formula.get("si"), source);
    } else if (!formula.get("ref").isEmpty()) {
      area = Area.of(formula.get("ref"));
    }
    Dependent dependent = new Dependent();
    dependent.fills.add(new FormulaReferences.Reference(sheet, area));
    WrittenSheet own = written.get(sheet);
    if (own != null && own.changes().test(area)) {
      mark(dependent); // The write filled it down, so it has no result, whatever it reads.
    }
    // A what-if table has no text, and reruns formulas of its own sheet.
    watch(
        dependent,
        type.equals("dataTable")
            ? List.of(new FormulaReferences.Reference(sheet, Area.ALL))
            : references.of(
                source.text,
                new FormulaReferences.Origin(
                    sheet, area, line - source.line, column - source.column)));
  }

  private void readPivots() throws IOException {
    Map<String, Dependent> caches = new HashMap<>();
    for (String part : parts.related(parts.main(), "pivotCacheDefinition").values()) {
      Dependent cache = new Dependent();
      cache.cache = part;
      caches.put(part, cache);
      for (Element source : Dom.all(parts.read(part), "cacheSource", "worksheetSource")) {
        WorkbookWriter.Sheet sheet = book.find(Dom.text(source, "sheet"));
        if (!Dom.relationId(source).isEmpty()) {
          continue; // Its rows are in another workbook.
        }
        if (sheet != null && source.hasAttribute("ref")) {
          WrittenSheet own = written.get(sheet.index());
          Area area = Area.of(source.getAttribute("ref"));
          if (own != null && !own.follow(area).equals(area)) {
            area = own.follow(area);
            parts.edit(part);
            source.setAttribute("ref", area.reference());
          }
          watch(cache, List.of(new FormulaReferences.Reference(sheet.index(), area)));
        } else {
          watch(
              cache,
              references.of(
                  Dom.text(source, "name"),
                  new FormulaReferences.Origin(sheet == null ? 0 : sheet.index(), Area.ALL, 0, 0)));
        }
      }
    }
    for (WorkbookWriter.Sheet sheet : book.sheets()) {
      for (String pivot : parts.related(sheet.part(), "pivotTable").values()) {
        for (String part : parts.related(pivot, "pivotCacheDefinition").values()) {
          Dependent cache = caches.getOrDefault(part, new Dependent());
          for (Element location : Dom.all(parts.read(pivot), "location")) {
            cache.fills.add(
                new FormulaReferences.Reference(
                    sheet.index(), Area.of(location.getAttribute("ref"))));
          }
        }
      }
    }
  }

  private void watch(Dependent dependent, List<FormulaReferences.Reference> reads) {
    for (FormulaReferences.Reference read : reads) {
      WrittenSheet own = written.get(read.sheet());
      if (own != null && own.changes().test(read.area())) {
        mark(dependent);
        return;
      }
    }
    reads.forEach(read -> readers.add(read.sheet(), read.area(), dependent));
  }

  private void mark(Dependent dependent) {
    if (!dependent.stale) {
      dependent.stale = true;
      found.add(dependent);
    }
  }

  private void spread(Dependent dependent) throws IOException {
    if (dependent.cache != null) {
      parts.edit(dependent.cache).setAttribute("refreshOnLoad", "1");
    }
    for (FormulaReferences.Reference filled : dependent.fills) {
      Area area = filled.area();
      for (int line = area.top(); line <= area.bottom(); line++) {
        if (dependent.cache == null) {
          stale
              .computeIfAbsent(filled.sheet(), any -> new HashMap<>())
              .computeIfAbsent(line, any -> new BitSet())
              .set(area.left(), area.right() + 1);
        }
        for (int column = area.left(); column <= area.right(); column++) {
          readers.take(filled.sheet(), line, column, this::mark);
        }
      }
    }
  }

  boolean isEmpty() {
    return stale.isEmpty();
  }

  boolean has(int sheet) {
    return stale.containsKey(sheet);
  }

  /** Copies a sheet's rows without their stale results. */
  void copy(int sheet, SheetXml rows, OutputStream out) throws IOException {
    Map<Integer, BitSet> lines = stale.getOrDefault(sheet, Map.of());
    for (RowXml row; (row = rows.next()) != null; ) {
      BitSet columns = lines.get(row.line());
      if (columns != null) {
        NavigableMap<Integer, RowXml.Cell> cells = row.cells();
        cells.replaceAll((column, cell) -> columns.get(column) ? cell.withoutResult() : cell);
        row = row.with(cells);
      }
      row.writeTo(out);
    }
  }
}
