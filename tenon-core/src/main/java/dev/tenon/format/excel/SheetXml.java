package dev.tenon.format.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.grid.ReadLimits;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * Cuts a sheet's XML into its rows and the frame around them, without parsing the rows, so that
 * they are copied exactly and quickly. Each character of its texts stands for one byte.
 */
final class SheetXml implements Closeable {
  private static final Pattern DATA = Pattern.compile("<([\\w.-]+:|)sheetData\\b[^>]*?(/?)>");
  private static final Pattern ROW = Pattern.compile("<([\\w.-]+:)row");

  private final InputStream in;
  private final String head;
  private final String prefix;
  private String text = "";
  private int at;
  private boolean ended;
  private int line;

  SheetXml(InputStream in) throws IOException {
    this.in = in;
    Matcher data = DATA.matcher(text);
    while (!data.find()) {
      more();
      data = DATA.matcher(text);
    }
    prefix = data.group(1);
    at = data.end();
    ended = !data.group(2).isEmpty();
    head = text.substring(0, data.start());
  }

  private void more() throws IOException {
    byte[] bytes = in.readNBytes(Math.max(1 << 16, text.length() - at));
    if (bytes.length == 0 || text.length() - at > 4L * ReadLimits.ROW_BYTES) {
      throw new ZipException("the rows of a sheet are not whole");
    }
    text = text.substring(at).concat(new String(bytes, ISO_8859_1));
    at = 0;
  }

  /** The text from here to the end of the next such mark, which is passed. */
  private String through(String mark) throws IOException {
    int end;
    while ((end = text.indexOf(mark, at)) < 0) {
      more();
    }
    String passed = text.substring(at, end + mark.length());
    at = end + mark.length();
    return passed;
  }

  private static String prefix(String tag) {
    Matcher name = ROW.matcher(tag);
    return name.lookingAt() ? name.group(1) : "";
  }

  /** Null after the last. */
  @Nullable RowXml next() throws IOException {
    while (!ended) {
      String tag = through(">").stripLeading();
      String own = tag.startsWith("<row") ? "" : prefix(tag);
      if (tag.startsWith("row", 1 + own.length())) {
        String number = RowXml.attribute(tag, "r");
        line = number.isEmpty() ? line + 1 : Integer.parseInt(number);
        return new RowXml(line, own, tag, tag.endsWith("/>") ? "" : through("</" + own + "row>"));
      }
      ended = tag.startsWith("</" + prefix + "sheetData");
    }
    return null;
  }

  /** The sheet without its rows, once they have all been read. */
  Element frame() throws IOException {
    String tail = text.substring(at) + new String(in.readAllBytes(), ISO_8859_1);
    return Dom.parse((head + "<" + prefix + "sheetData/>" + tail).getBytes(ISO_8859_1));
  }

  /** Writes a frame around rows. Tenon's own rows have no prefix, whatever the frame's is. */
  static void write(Element frame, WorkbookParts.Streamed rows, OutputStream out)
      throws IOException {
    String xml = new String(Dom.bytes(frame), ISO_8859_1);
    Matcher data = DATA.matcher(xml);
    if (!data.find()) {
      throw new ZipException("a sheet has no place for rows");
    }
    String tag = data.group(1) + "sheetData";
    String namespace = data.group(1).isEmpty() ? "" : " xmlns=\"" + frame.getNamespaceURI() + "\"";
    out.write((xml.substring(0, data.start()) + "<" + tag + namespace + ">").getBytes(ISO_8859_1));
    rows.writeTo(out);
    out.write(("</" + tag + ">" + xml.substring(data.end())).getBytes(ISO_8859_1));
  }

  /** Reads back rows that were written without a frame. */
  static SheetXml ofRows(Path rows) throws IOException {
    List<InputStream> pieces =
        List.of(
            new ByteArrayInputStream("<sheetData>".getBytes(UTF_8)),
            Files.newInputStream(rows),
            new ByteArrayInputStream("</sheetData>".getBytes(UTF_8)));
    return new SheetXml(new SequenceInputStream(Collections.enumeration(pieces)));
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
