package dev.tenon.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.grid.ScanJob;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Packs written sheets into an xlsx file. */
public final class WorkbookWriter {
  static final String DECLARATION =
      "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
  static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

  private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";
  private static final String RELATIONS =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  private static final int LONGEST_NAME = 31;

  private static final String CONTENT_TYPES =
      """
      <Types xmlns="%scontent-types">\
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
      <Default Extension="xml" ContentType="application/xml"/>%s</Types>""";
  private static final String WORKBOOK =
      """
      <workbook xmlns="%s" xmlns:r="%s">\
      <bookViews><workbookView/></bookViews><sheets>%s</sheets></workbook>""";

  private WorkbookWriter() {}

  /** Refuses a name that Excel would. */
  static void checkSheetName(String name) {
    if (name.isBlank()
        || name.length() > LONGEST_NAME
        || name.startsWith("'")
        || name.endsWith("'")
        || name.chars()
            .anyMatch(character -> character < ' ' || "\\/?*[]:".indexOf(character) >= 0)) {
      throw Problem.of(Wording.quoted(name) + " cannot be the name of a sheet")
          .exception(
              "Excel takes up to 31 characters, none of \\ / ? * [ ] : and no apostrophe at either end");
    }
  }

  /**
   * Writes the workbook.
   *
   * @param sheets in order, each name with the file that {@link SheetWriter} wrote
   */
  public static void write(Map<String, Path> sheets, Path target, ScanJob job) throws IOException {
    StringBuilder types =
        new StringBuilder(type("workbook.xml", "sheet.main") + type("styles.xml", "styles"));
    StringBuilder relations = new StringBuilder(relation(0, "styles", "styles.xml"));
    StringBuilder list = new StringBuilder();
    int number = 0;
    for (String name : sheets.keySet()) {
      types.append(type(sheetPart(++number), "worksheet"));
      relations.append(relation(number, "worksheet", sheetPart(number)));
      XmlText.escape(name, true, list.append("<sheet name=\""));
      list.append("\" sheetId=\"" + number + "\" r:id=\"rId" + number + "\"/>");
    }
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(target), 1 << 16))) {
      zip.setLevel(Deflater.BEST_SPEED);
      put(zip, "[Content_Types].xml", CONTENT_TYPES.formatted(PACKAGE, types));
      put(zip, "_rels/.rels", relations(relation(1, "officeDocument", "xl/workbook.xml")));
      put(zip, "xl/workbook.xml", WORKBOOK.formatted(MAIN, RELATIONS, list));
      put(zip, "xl/_rels/workbook.xml.rels", relations(relations.toString()));
      put(zip, "xl/styles.xml", CellStyle.styleSheet(MAIN));
      number = 0;
      for (Path sheet : sheets.values()) {
        start(zip, "xl/" + sheetPart(++number));
        copy(sheet, zip, job);
      }
    }
  }

  private static void copy(Path sheet, ZipOutputStream zip, ScanJob job) throws IOException {
    byte[] buffer = new byte[1 << 18];
    try (InputStream in = Files.newInputStream(sheet)) {
      for (int read; (read = in.read(buffer)) >= 0; job.advance(read)) {
        zip.write(buffer, 0, read);
      }
    }
  }

  private static String sheetPart(int number) {
    return "worksheets/sheet" + number + ".xml";
  }

  private static String type(String part, String kind) {
    String type = "application/vnd.openxmlformats-officedocument.spreadsheetml." + kind + "+xml";
    return "<Override PartName=\"/xl/%s\" ContentType=\"%s\"/>".formatted(part, type);
  }

  private static String relation(int id, String type, String target) {
    return "<Relationship Id=\"rId%s\" Type=\"%s/%s\" Target=\"%s\"/>"
        .formatted(id, RELATIONS, type, target);
  }

  private static String relations(String items) {
    return "<Relationships xmlns=\"" + PACKAGE + "relationships\">" + items + "</Relationships>";
  }

  private static void put(ZipOutputStream zip, String part, String xml) throws IOException {
    start(zip, part);
    zip.write(DECLARATION.concat(xml).getBytes(UTF_8));
  }

  /** With a fixed time, so that the same table gives the same bytes. */
  private static void start(ZipOutputStream zip, String part) throws IOException {
    ZipEntry entry = new ZipEntry(part);
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
    zip.putNextEntry(entry);
  }
}
