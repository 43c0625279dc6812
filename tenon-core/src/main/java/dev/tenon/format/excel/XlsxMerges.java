package dev.tenon.format.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tenon.format.excel.MergedCells.Merge;
import dev.tenon.format.grid.CellRange;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Finds the cells of a sheet's XML that are merged over several rows. */
final class XlsxMerges {
  private static final String TAG = "mergeCell";
  private static final Pattern CELLS =
      Pattern.compile("([A-Z]{1,3})(\\d{1,9}):[A-Z]{1,3}(\\d{1,9})");

  private XlsxMerges() {}

  static List<Merge> of(XlsxArchive archive, String part) throws IOException, XMLStreamException {
    List<Merge> merges = new ArrayList<>();
    if (mentionsMerges(archive.bytes(part))) {
      for (XMLStreamReader xml = archive.read(part); XmlText.nextElement(xml); ) {
        String cells = xml.getLocalName().equals(TAG) ? XmlText.attribute(xml, "ref") : null;
        Matcher corners = cells == null ? null : CELLS.matcher(cells.replace("$", ""));
        if (corners != null && corners.matches() && !corners.group(2).equals(corners.group(3))) {
          merges.add(
              new Merge(
                  CellRange.fieldOf(corners.group(1)),
                  Long.parseLong(corners.group(2)),
                  Long.parseLong(corners.group(3))));
        }
      }
    }
    return merges;
  }

  /** Searching the bytes is several times as fast as parsing them. */
  private static boolean mentionsMerges(InputStream in) throws IOException {
    byte[] buffer = new byte[1 << 16];
    int kept = 0;
    for (int read; (read = in.readNBytes(buffer, kept, buffer.length - kept)) > 0; ) {
      int size = kept + read;
      if (new String(buffer, 0, size, ISO_8859_1).contains(TAG)) {
        return true;
      }
      kept = Math.min(size, TAG.length());
      System.arraycopy(buffer, size - kept, buffer, 0, kept);
    }
    return false;
  }
}
