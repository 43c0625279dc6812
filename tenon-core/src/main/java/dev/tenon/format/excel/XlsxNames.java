package dev.tenon.format.excel;

import dev.tenon.format.excel.NamedRange.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads the named tables and defined names in the parts of an xlsx file. */
final class XlsxNames {
  private static final Pattern BLOCK = Pattern.compile("([A-Z]+\\d+:[A-Z]+)(\\d+)");

  private XlsxNames() {}

  /** The names in the workbook's main part, but for the hidden ones that Excel keeps for itself. */
  static List<NamedRange> defined(XMLStreamReader xml) throws XMLStreamException {
    List<NamedRange> names = new ArrayList<>();
    while (XmlText.nextElement(xml)) {
      if (xml.getLocalName().equals("definedName")
          && !attribute(xml, "hidden", "").matches("1|true")) {
        String name = attribute(xml, "name", "").replace("_xlnm.", "");
        boolean local = XmlText.attribute(xml, "localSheetId") != null;
        names.add(
            NamedRange.defined(
                name, local ? Kind.SHEET_NAME : Kind.WORKBOOK_NAME, xml.getElementText()));
      }
    }
    return names;
  }

  /** The table that one part describes. */
  static NamedRange table(XMLStreamReader xml, String sheet) throws XMLStreamException {
    XmlText.nextElement(xml);
    Matcher block = BLOCK.matcher(attribute(xml, "ref", ""));
    int totalsRows = Integer.parseInt(attribute(xml, "totalsRowCount", "0"));
    return new NamedRange(
        attribute(xml, "displayName", attribute(xml, "name", "")),
        attribute(xml, "headerRowCount", "1").equals("0") ? Kind.TABLE_WITHOUT_HEADER : Kind.TABLE,
        sheet,
        block.matches() ? block.group(1) + (Long.parseLong(block.group(2)) - totalsRows) : null);
  }

  private static String attribute(XMLStreamReader xml, String name, String otherwise) {
    return Objects.requireNonNullElse(XmlText.attribute(xml, name), otherwise);
  }
}
