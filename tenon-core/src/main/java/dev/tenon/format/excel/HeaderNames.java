package dev.tenon.format.excel;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.zip.ZipException;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The names in an old header, found without loading all of the workbook's shared text. */
final class HeaderNames {
  private HeaderNames() {}

  /** By column of the sheet. */
  static NavigableMap<Integer, String> of(Map<Integer, RowXml.Cell> header, WorkbookParts parts)
      throws IOException {
    NavigableMap<Integer, String> names = new TreeMap<>();
    NavigableMap<Integer, String> texts = new TreeMap<>();
    Map<Integer, Integer> shared = new HashMap<>();
    header.forEach(
        (column, cell) -> {
          String value = cell.value().strip();
          if (cell.isSharedText() && !value.isEmpty()) {
            shared.put(column, Integer.parseInt(value));
            texts.put(Integer.parseInt(value), "");
          } else {
            names.put(column, XmlText.unescape(value));
          }
        });
    for (String part : parts.related(parts.main(), "sharedStrings").values()) {
      if (!texts.isEmpty() && parts.has(part)) {
        fill(texts, parts.original(part));
      }
    }
    shared.forEach((column, index) -> names.put(column, texts.getOrDefault(index, "").strip()));
    return names;
  }

  /** Reads only as far as the last of the texts. */
  private static void fill(NavigableMap<Integer, String> texts, InputStream part)
      throws IOException {
    try (part) {
      XMLStreamReader xml = new InputFactoryImpl().createXMLStreamReader(part);
      for (int index = 0; index <= texts.lastKey() && XmlText.nextElement(xml); ) {
        if (xml.getLocalName().equals("si")) {
          texts.replace(index++, XmlText.rich(xml));
        }
      }
    } catch (XMLStreamException e) {
      throw new ZipException(e.getMessage());
    }
  }
}
