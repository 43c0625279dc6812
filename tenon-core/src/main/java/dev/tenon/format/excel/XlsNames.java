package dev.tenon.format.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.tenon.format.excel.NamedRange.Kind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.ExternSheetRecord;
import org.apache.poi.hssf.record.NameRecord;
import org.apache.poi.hssf.record.Record;
import org.apache.poi.hssf.record.RecordFactoryInputStream;
import org.apache.poi.hssf.record.SupBookRecord;
import org.apache.poi.ss.formula.ptg.Area3DPtg;
import org.apache.poi.ss.formula.ptg.Ptg;

/** Finds the named tables and defined names among the records of an xls file. */
final class XlsNames {
  /** The records Feature11 and Feature12 of [MS-XLS], which POI does not parse. */
  private static final List<Short> TABLE_RECORDS = List.of((short) 0x872, (short) 0x878);

  private XlsNames() {}

  /**
   * Reads every record.
   *
   * @param ranks for each sheet, how many others come before it in the file
   */
  static List<NamedRange> read(
      RecordFactoryInputStream records, List<String> sheets, List<Integer> ranks) {
    List<NamedRange> found = new ArrayList<>();
    List<SupBookRecord> books = new ArrayList<>();
    List<ExternSheetRecord> links = new ArrayList<>();
    int depth = 0;
    int rank = -1;
    for (Record record; rank < sheets.size() && (record = records.nextRecord()) != null; ) {
      if (record instanceof BOFRecord) {
        depth++;
      } else if (record instanceof EOFRecord) {
        rank += --depth == 0 ? 1 : 0;
      } else if (record instanceof SupBookRecord book) {
        books.add(book);
      } else if (record instanceof ExternSheetRecord link) {
        links.add(link);
      } else if (record instanceof NameRecord name && !name.isHiddenName()) {
        found.add(defined(name, books, links, sheets));
      } else if (rank >= 0 && TABLE_RECORDS.contains(record.getSid())) {
        found.add(table(record.serialize(), sheets.get(ranks.indexOf(rank))));
      }
    }
    return found;
  }

  private static NamedRange defined(
      NameRecord name,
      List<SupBookRecord> books,
      List<ExternSheetRecord> links,
      List<String> sheets) {
    Kind kind = name.getSheetNumber() == 0 ? Kind.WORKBOOK_NAME : Kind.SHEET_NAME;
    Ptg[] formula = name.getNameDefinition();
    if (formula.length == 1 && formula[0] instanceof Area3DPtg area) {
      ExternSheetRecord link = ExternSheetRecord.combine(links.toArray(ExternSheetRecord[]::new));
      int index = area.getExternSheetIndex();
      int sheet = link.getFirstSheetIndexFromRefIndex(index);
      if (books.get(link.getExtbookIndexFromRefIndex(index)).isInternalReferences()
          && sheet >= 0
          && sheet == link.getLastSheetIndexFromRefIndex(index)) {
        String cells =
            NamedRange.block(
                area.getFirstRow(), area.getLastRow(), area.getFirstColumn(), area.getLastColumn());
        return new NamedRange(name.getNameText(), kind, sheets.get(sheet), cells);
      }
    }
    return new NamedRange(name.getNameText(), kind, "", null);
  }

  private static NamedRange table(byte[] record, String sheet) {
    // The offsets count the record's own four bytes of type and length.
    ByteBuffer bytes = ByteBuffer.wrap(record).order(ByteOrder.LITTLE_ENDIAN);
    int feature = 31 + 8 * bytes.getChar(23);
    int headerRows = bytes.getInt(feature + 8);
    int totalsRows = bytes.getInt(feature + 12);
    int length = bytes.getChar(feature + 64);
    boolean wide = (bytes.get(feature + 66) & 1) == 1;
    return new NamedRange(
        new String(record, feature + 67, wide ? 2 * length : length, wide ? UTF_16LE : ISO_8859_1),
        headerRows == 0 ? Kind.TABLE_WITHOUT_HEADER : Kind.TABLE,
        sheet,
        NamedRange.block(
            bytes.getChar(8),
            bytes.getChar(10) - totalsRows,
            bytes.getChar(12),
            bytes.getChar(14)));
  }
}
