package dev.tenon.format.excel;

import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.w3c.dom.Element;

/** A table, as Excel calls a range that has a name and named columns. */
record SheetTable(String part, Element xml) {
  /** The formula that fills a column, as it stands in the table's first row. */
  record CalculatedColumn(String formula, boolean isArray, int firstLine) {
    String formulaOn(int line) {
      return FormulaReferences.copiedDown(formula, line - firstLine);
    }
  }

  static List<SheetTable> on(String sheetPart, WorkbookParts parts) throws IOException {
    List<SheetTable> tables = new ArrayList<>();
    for (String part : parts.related(sheetPart, "table").values()) {
      tables.add(new SheetTable(part, parts.read(part)));
    }
    return tables;
  }

  String name() {
    return Dom.text(xml, "displayName");
  }

  Area area() {
    return Area.of(xml.getAttribute("ref"));
  }

  boolean hasTotals() {
    return Dom.number(xml, "totalsRowCount", 0) > 0;
  }

  List<String> columnNames() {
    return Dom.all(xml, "tableColumns", "tableColumn").stream()
        .map(column -> Dom.text(column, "name"))
        .toList();
  }

  /** By column of the sheet. */
  Map<Integer, CalculatedColumn> calculatedColumns() {
    Map<Integer, CalculatedColumn> found = new TreeMap<>();
    int place = area().left();
    for (Element column : Dom.all(xml, "tableColumns", "tableColumn")) {
      for (Element formula : Dom.all(column, "calculatedColumnFormula")) {
        found.put(
            place,
            new CalculatedColumn(
                XmlText.unescape(formula.getTextContent()),
                formula.getAttribute("array").matches("1|true"),
                area().top() + 1));
      }
      place++;
    }
    found.values().removeIf(column -> column.formula().isBlank());
    return found;
  }

  /** Makes it cover a header and rows. Excel needs one row at least, though it be empty. */
  void resize(Area area, WorkbookParts parts) throws IOException {
    String ref =
        new Area(area.top(), area.left(), Math.max(area.bottom(), area.top() + 1), area.right())
            .reference();
    parts.edit(part).setAttribute("ref", ref);
    Dom.all(xml, "autoFilter").forEach(filter -> filter.setAttribute("ref", ref));
  }

  /** Forgets what was true only of the old cells. */
  void clear() {
    xml.removeAttribute("totalsRowCount");
    xml.removeAttribute("headerRowCount");
    xml.removeAttribute("insertRow");
    clearFilter(xml);
    Dom.all(xml, "tableColumns", "tableColumn", "calculatedColumnFormula").forEach(Dom::remove);
  }

  /** Drops the criteria and the order of a table's or a sheet's filter, as no new row is hidden. */
  static void clearFilter(Element owner) {
    Dom.all(owner, "sortState").forEach(Dom::remove);
    Dom.all(owner, "autoFilter").forEach(filter -> filter.setTextContent(""));
  }

  /** Gives it these columns. One that it has by that name keeps its settings. */
  void setColumns(List<String> names) {
    Element list = Dom.all(xml, "tableColumns").get(0);
    Map<String, Element> old = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    int id = 0;
    for (Element column : Dom.all(list, "tableColumn")) {
      old.put(Dom.text(column, "name"), column);
      id = Math.max(id, Dom.number(column, "id", 0));
      Dom.remove(column);
    }
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name.toLowerCase(Locale.ROOT))) {
        throw Problem.of(
                "the table "
                    + Wording.quoted(name())
                    + " would have two columns called "
                    + Wording.quoted(name))
            .exception("Excel ignores their case: rename one");
      }
      Element column = old.get(name);
      column = column != null ? column : Dom.add(list, "tableColumn", "id", String.valueOf(++id));
      column.setAttribute(
          "name", XmlText.forTree(name).replace("\n", "_x000a_").replace("\t", "_x0009_"));
      list.appendChild(column);
    }
    list.setAttribute("count", String.valueOf(names.size()));
  }
}
