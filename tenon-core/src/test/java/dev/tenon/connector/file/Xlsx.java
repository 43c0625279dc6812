package dev.tenon.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds a workbook from the XML of its cells, so that a test can store them in any way. */
final class Xlsx {
  private static final String MAIN =
      "xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main'";
  private static final String TYPES =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

  private final Map<String, String> sheets = new LinkedHashMap<>();
  private final List<String> strings = new ArrayList<>();
  private final List<String> formats = new ArrayList<>();
  private final Map<String, String> merges = new LinkedHashMap<>();
  private boolean from1904;
  private boolean recalculate;

  Xlsx markedForRecalculation() {
    recalculate = true;
    return this;
  }

  Xlsx merge(String sheet, String... ranges) {
    for (String range : ranges) {
      merges.merge(sheet, "<mergeCell ref='" + range + "'/>", String::concat);
    }
    return this;
  }

  Xlsx from1904() {
    from1904 = true;
    return this;
  }

  /** Each row is the XML of its cells. */
  Xlsx sheet(String name, String... rows) {
    StringBuilder xml = new StringBuilder();
    for (int row = 0; row < rows.length; row++) {
      xml.append(rows[row].isEmpty() ? "" : "<row r='" + (row + 1) + "'>" + rows[row] + "</row>");
    }
    sheets.put(name, xml.toString());
    return this;
  }

  String text(String... texts) {
    StringBuilder xml = new StringBuilder();
    for (String text : texts) {
      xml.append(text.isEmpty() ? "<c/>" : shared("<t xml:space='preserve'>" + text + "</t>"));
    }
    return xml.toString();
  }

  String shared(String item) {
    strings.add("<si>" + item + "</si>");
    return "<c t='s'><v>" + (strings.size() - 1) + "</v></c>";
  }

  static String number(Object stored) {
    return "<c><v>" + stored + "</v></c>";
  }

  /** The format is a code, or {@code id:14} for one that is built in. */
  String number(Object stored, String format) {
    formats.add(format);
    return "<c s='" + formats.size() + "'><v>" + stored + "</v></c>";
  }

  byte[] bytes() {
    Map<String, String> parts = new LinkedHashMap<>();
    StringBuilder list = new StringBuilder();
    StringBuilder relations =
        new StringBuilder(
            relation("a", "styles", "styles.xml") + relation("b", "sharedStrings", "/xl/text.xml"));
    sheets.forEach(
        (name, rows) -> {
          String id = "s" + parts.size();
          list.append("<sheet name='" + name + "' r:id='" + id + "'/>");
          relations.append(relation(id, "worksheet", id + ".xml"));
          parts.put(
              "xl/" + id + ".xml",
              "<worksheet "
                  + MAIN
                  + "><sheetData>"
                  + rows
                  + "</sheetData>"
                  + (merges.containsKey(name)
                      ? "<mergeCells>" + merges.get(name) + "</mergeCells>"
                      : "")
                  + "</worksheet>");
        });
    parts.put(
        "_rels/.rels",
        "<Relationships>"
            + relation("a", "officeDocument", "xl/workbook.xml")
            + "</Relationships>");
    parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + relations + "</Relationships>");
    parts.put(
        "xl/workbook.xml",
        "<workbook %s xmlns:r='%s'><workbookPr date1904='%s'/><sheets>%s</sheets><calcPr fullCalcOnLoad='%s'/></workbook>"
            .formatted(MAIN, TYPES, from1904, list, recalculate));
    parts.put("xl/text.xml", "<sst " + MAIN + ">" + String.join("", strings) + "</sst>");
    parts.put("xl/styles.xml", styles());
    return zip(parts);
  }

  private String styles() {
    StringBuilder codes = new StringBuilder();
    StringBuilder styles = new StringBuilder("<xf numFmtId='0'/>");
    for (int index = 0; index < formats.size(); index++) {
      String format = formats.get(index);
      String id = format.startsWith("id:") ? format.substring(3) : String.valueOf(200 + index);
      codes.append(
          format.startsWith("id:")
              ? ""
              : "<numFmt numFmtId='" + id + "' formatCode='" + format + "'/>");
      styles.append("<xf numFmtId='" + id + "'/>");
    }
    return "<styleSheet %s><numFmts>%s</numFmts><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs>%s</cellXfs></styleSheet>"
        .formatted(MAIN, codes, styles);
  }

  private static String relation(String id, String type, String target) {
    return "<Relationship Id='"
        + id
        + "' Type='"
        + TYPES
        + "/"
        + type
        + "' Target='"
        + target
        + "'/>";
  }

  static byte[] zip(Map<String, String> parts) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
