package dev.tenon.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.format.grid.ScanJob;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/** The parts of an xlsx file, with changes laid over them. Every other part is copied as it is. */
final class WorkbookParts {
  static final String TYPES = "[Content_Types].xml";
  private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";
  private static final String RELATIONS =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  private static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
  private static final String CONTENT =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.";

  /** A part that is too large to hold. */
  interface Streamed {
    void writeTo(OutputStream out) throws IOException;
  }

  private final @Nullable Path file;
  private final String name;
  private final Set<String> names = new LinkedHashSet<>();
  private final Map<String, Element> trees = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Streamed> changed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final ScanJob job;
  private @Nullable XlsxArchive archive;
  private final String main;
  private final String relationTypes;

  /** Starts from a file, or with none from a workbook that has no sheets. */
  WorkbookParts(@Nullable Path file, String name, ScanJob job) throws IOException {
    this.file = file;
    this.name = name;
    this.job = job;
    if (file == null) {
      main = "xl/workbook.xml";
      relationTypes = RELATIONS;
      create(
          TYPES,
          """
          <Types xmlns="%scontent-types">\
          <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
          <Default Extension="xml" ContentType="application/xml"/></Types>"""
              .formatted(PACKAGE));
      create(
          main,
          "<workbook xmlns=\"%s\" xmlns:r=\"%s\"><bookViews><workbookView/></bookViews><sheets/></workbook>"
              .formatted(MAIN, RELATIONS));
      boolean macros = name.toLowerCase(Locale.ROOT).endsWith(".xlsm");
      link(
          "",
          "officeDocument",
          main,
          macros
              ? "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
              : CONTENT + "sheet.main+xml");
    } else {
      try (XlsxArchive listed = new XlsxArchive(file, name, job)) {
        names.addAll(listed.names());
      }
      try {
        Element link =
            links("", "officeDocument").stream()
                .findFirst()
                .orElseThrow(() -> new ZipException("it lacks its list of parts"));
        main = target("", link);
        relationTypes = link.getAttribute("Type").replaceFirst("/officeDocument$", "");
      } finally {
        release();
      }
    }
  }

  /** The part that lists the sheets. */
  String main() {
    return main;
  }

  String relationTypes() {
    return relationTypes;
  }

  boolean has(String part) {
    return names.stream().anyMatch(part::equalsIgnoreCase);
  }

  /** A part as the file has it. */
  InputStream original(String part) throws IOException {
    if (archive == null) {
      archive = new XlsxArchive(requireNonNull(file), name, job);
    }
    return archive.bytes(part);
  }

  /** Closes the file, until a part of it is needed again. */
  void release() {
    if (archive != null) {
      archive.close();
      archive = null;
    }
  }

  Element read(String part) throws IOException {
    Element tree = trees.get(part);
    if (tree == null) {
      try (InputStream in = original(part)) {
        tree = Dom.parse(in.readAllBytes());
      }
      trees.put(part, tree);
    }
    return tree;
  }

  /** The same tree as {@link #read} gives, which will now be written in the part's place. */
  Element edit(String part) throws IOException {
    Element tree = read(part);
    replace(part, out -> out.write(Dom.bytes(tree)));
    return tree;
  }

  void create(String part, String xml) throws IOException {
    names.add(part);
    trees.put(part, Dom.parse(xml.getBytes(UTF_8)));
    edit(part);
  }

  void replace(String part, Streamed content) {
    changed.put(part, content);
  }

  /** Names a further part of the workbook, such as {@code worksheets/sheet3.xml}. */
  String newPart(String stem) {
    String folder = folder(main);
    int number = 1;
    Set<String> taken = new HashSet<>();
    names.forEach(each -> taken.add(each.toLowerCase(Locale.ROOT)));
    while (taken.contains((folder + stem + number + ".xml").toLowerCase(Locale.ROOT))) {
      number++;
    }
    String part = folder + stem + number + ".xml";
    names.add(part);
    return part;
  }

  /** Makes a part belong to the workbook, and gives the id of their relationship. */
  String link(String type, String part) throws IOException {
    return link(main, type, part, CONTENT + type + "+xml");
  }

  private String link(String owner, String type, String part, String content) throws IOException {
    if (!has(linksPart(owner))) {
      create(linksPart(owner), "<Relationships xmlns=\"" + PACKAGE + "relationships\"/>");
    }
    Element list = edit(linksPart(owner));
    Set<String> taken = new HashSet<>();
    Dom.all(list, "Relationship").forEach(each -> taken.add(each.getAttribute("Id")));
    int id = 1;
    while (taken.contains("rId" + id)) {
      id++;
    }
    Dom.add(
        list,
        "Relationship",
        "Id",
        "rId" + id,
        "Type",
        relationTypes + "/" + type,
        "Target",
        part.substring(folder(owner).length()));
    Dom.add(edit(TYPES), "Override", "PartName", "/" + part, "ContentType", content);
    return "rId" + id;
  }

  /** Removes the workbook's parts of a type. */
  void remove(String type) throws IOException {
    for (Element link : links(main, type)) {
      String part = target(main, link);
      edit(linksPart(main)).removeChild(link);
      names.removeIf(part::equalsIgnoreCase);
      Dom.all(edit(TYPES), "Override").stream()
          .filter(each -> each.getAttribute("PartName").equalsIgnoreCase("/" + part))
          .forEach(Dom::remove);
    }
  }

  /** The parts of a type that belong to another, by the ids of their relationships. */
  Map<String, String> related(String owner, String type) throws IOException {
    Map<String, String> parts = new LinkedHashMap<>();
    links(owner, type).forEach(link -> parts.put(link.getAttribute("Id"), target(owner, link)));
    return parts;
  }

  private List<Element> links(String owner, String type) throws IOException {
    return !has(linksPart(owner))
        ? List.of()
        : Dom.all(read(linksPart(owner)), "Relationship").stream()
            .filter(link -> link.getAttribute("Type").endsWith("/" + type))
            .toList();
  }

  private static String target(String owner, Element link) {
    return XlsxWorkbook.resolve(folder(owner), link.getAttribute("Target"));
  }

  private static String folder(String part) {
    return part.substring(0, part.lastIndexOf('/') + 1);
  }

  private static String linksPart(String owner) {
    return folder(owner) + "_rels/" + owner.substring(folder(owner).length()) + ".rels";
  }

  void writeTo(Path target) throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(target), 1 << 16))) {
      zip.setLevel(Deflater.BEST_SPEED);
      OutputStream out = new BufferedOutputStream(zip, 1 << 18);
      for (String part : names) {
        ZipEntry entry = new ZipEntry(part);
        // A fixed time, so that the same table gives the same bytes.
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        Streamed content = changed.get(part);
        if (content != null) {
          content.writeTo(out);
        } else {
          try (InputStream in = original(part)) {
            in.transferTo(out);
          }
        }
        out.flush();
      }
    }
  }
}
