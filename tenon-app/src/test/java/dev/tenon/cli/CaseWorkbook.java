package dev.tenon.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes a small xlsx file from CSV lines: {@code [Name]} starts a sheet, {@code 'x} is text. */
final class CaseWorkbook {
  private static final String SCHEMAS = "http://schemas.openxmlformats.org/";
  private static final String MAIN = "xmlns='" + SCHEMAS + "spreadsheetml/2006/main'";
  private static final String LINKS = SCHEMAS + "officeDocument/2006/relationships";
  private static final LocalDateTime DAY_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);

  private CaseWorkbook() {}

  static void write(Path file, String text) throws IOException {
    Map<String, String> parts = new LinkedHashMap<>();
    StringBuilder list = new StringBuilder();
    StringBuilder links = new StringBuilder(link("styles", "styles", "styles.xml"));
    for (Map.Entry<String, StringBuilder> sheet : sheets(text).entrySet()) {
      int id = parts.size() + 1;
      String part = "worksheets/sheet" + id + ".xml";
      list.append("<sheet name='%s' sheetId='%s' r:id='s%s'/>".formatted(sheet.getKey(), id, id));
      links.append(link("s" + id, "worksheet", part));
      parts.put(
          "xl/" + part,
          "<worksheet %s><sheetData>%s</sheetData></worksheet>".formatted(MAIN, sheet.getValue()));
    }
    parts.put("[Content_Types].xml", "<Types xmlns='" + SCHEMAS + "package/2006/content-types'/>");
    parts.put("_rels/.rels", links(link("book", "officeDocument", "xl/workbook.xml")));
    parts.put("xl/_rels/workbook.xml.rels", links(links.toString()));
    parts.put(
        "xl/workbook.xml",
        "<workbook %s xmlns:r='%s'><sheets>%s</sheets></workbook>".formatted(MAIN, LINKS, list));
    parts.put(
        "xl/styles.xml",
        "<styleSheet %s><cellXfs>%s</cellXfs></styleSheet>"
            .formatted(MAIN, "<xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='22'/>"));
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
      }
    }
  }

  private static Map<String, StringBuilder> sheets(String text) {
    Map<String, StringBuilder> sheets = new LinkedHashMap<>();
    String name = "Sheet1";
    int number = 0;
    for (List<String> row : CaseCsv.rows(text)) {
      if (row.size() == 1 && row.get(0).matches("\\[.+]")) {
        name = row.get(0).substring(1, row.get(0).length() - 1);
        number = 0;
        continue;
      }
      StringBuilder xml = sheets.computeIfAbsent(name, unused -> new StringBuilder());
      xml.append("<row r='").append(++number).append("'>");
      for (int i = 0; i < row.size(); i++) {
        if (!row.get(i).isEmpty()) {
          xml.append("<c r='" + (char) ('A' + i) + number + "'" + cell(row.get(i)) + "</c>");
        }
      }
      xml.append("</row>");
    }
    return sheets;
  }

  private static String cell(String value) {
    if (value.matches("\\d{4}-\\d\\d-\\d\\d")) {
      return " s='1'><v>" + serial(value + "T00:00") + "</v>";
    }
    if (value.matches("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d")) {
      return " s='2'><v>" + serial(value.replace(' ', 'T')) + "</v>";
    }
    if (value.matches("-?\\d+(\\.\\d+)?")) {
      return "><v>" + value + "</v>";
    }
    String escaped = value.replaceFirst("^'", "").replace("&", "&amp;").replace("<", "&lt;");
    return " t='inlineStr'><is><t xml:space='preserve'>" + escaped + "</t></is>";
  }

  private static double serial(String moment) {
    return Duration.between(DAY_ZERO, LocalDateTime.parse(moment)).toSeconds() / 86_400.0;
  }

  private static String link(String id, String type, String target) {
    return "<Relationship Id='%s' Type='%s/%s' Target='%s'/>".formatted(id, LINKS, type, target);
  }

  private static String links(String links) {
    return "<Relationships xmlns='%spackage/2006/relationships'>%s</Relationships>"
        .formatted(SCHEMAS, links);
  }
}
