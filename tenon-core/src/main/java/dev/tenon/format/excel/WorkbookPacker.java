package dev.tenon.format.excel;

import dev.tenon.engine.Workspace;
import dev.tenon.format.excel.WorkbookWriter.Sheet;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.w3c.dom.Element;

/** Makes the new file from the written sheets and the old parts, less their stale results. */
final class WorkbookPacker {
  private final WorkbookWriter book;
  private final WorkbookParts parts;
  private final Map<Integer, WrittenSheet> written;
  private final Workspace workspace;

  /** Takes the written sheets by their places in the workbook. */
  WorkbookPacker(WorkbookWriter book, Map<Integer, WrittenSheet> written, Workspace workspace) {
    this.book = book;
    this.parts = book.parts();
    this.written = written;
    this.workspace = workspace;
  }

  Path pack() throws IOException {
    StaleResults stale = new StaleResults(book, written);
    for (Sheet sheet : book.sheets()) {
      if (written.containsKey(sheet.index()) || stale.has(sheet.index())) {
        parts.replace(sheet.part(), out -> writeSheet(sheet, stale, out));
      }
    }
    if (!stale.isEmpty()) {
      Dom.ensure(
              parts.edit(parts.main()),
              "calcPr",
              "sheets",
              "functionGroups",
              "externalReferences",
              "definedNames")
          .setAttribute("fullCalcOnLoad", "1");
    }
    Path target = workspace.newFile("out");
    parts.writeTo(target);
    return target;
  }

  private void writeSheet(Sheet sheet, StaleResults stale, OutputStream out) throws IOException {
    WrittenSheet own = written.get(sheet.index());
    if (own != null && !stale.has(sheet.index())) {
      SheetXml.write(own.frame(), body -> Files.copy(own.rows(), body), out);
      return;
    }
    Path kept = workspace.newFile("out");
    Element frame;
    try (OutputStream body = new BufferedOutputStream(Files.newOutputStream(kept), 1 << 16);
        SheetXml rows =
            own == null
                ? new SheetXml(parts.original(sheet.part()))
                : SheetXml.ofRows(own.rows())) {
      stale.copy(sheet.index(), rows, body);
      frame = own == null ? rows.frame() : own.frame();
    }
    SheetXml.write(frame, body -> Files.copy(kept, body), out);
    Files.delete(kept);
  }
}
