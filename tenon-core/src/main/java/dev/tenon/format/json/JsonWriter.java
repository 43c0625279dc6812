package dev.tenon.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.value.Column;
import dev.tenon.value.Kind;
import dev.tenon.value.spelling.Utf8Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes a table as one object a line: within an array, or as JSON Lines. */
public final class JsonWriter {
  /** Around and between the objects of an array. */
  static final String OPENING = "[\n";

  static final String BETWEEN = ",\n";
  static final String CLOSING = "\n]\n";

  private JsonWriter() {}

  public static void write(
      EngineCsvRecords records, List<Column> columns, boolean array, OutputStream out)
      throws IOException {
    JsonFactory factory =
        JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build()
            .setRootValueSeparator(null);
    List<SerializedString> keys =
        columns.stream().map(column -> new SerializedString(column.name())).toList();
    try (JsonGenerator json = factory.createGenerator(out)) {
      boolean first = true;
      for (RowBuffer row; (row = records.next()) != null; first = false) {
        json.writeRaw(!array ? "" : first ? OPENING : BETWEEN);
        json.writeStartObject();
        for (int field = 0; field < row.count; field++) {
          json.writeFieldName(keys.get(field));
          writeCell(json, row, field, columns.get(field).type().kind());
        }
        json.writeEndObject();
        json.writeRaw(array ? "" : "\n");
      }
      json.writeRaw(!array ? "" : first ? "[]\n" : CLOSING);
    }
  }

  private static void writeCell(JsonGenerator json, RowBuffer row, int field, Kind kind)
      throws IOException {
    int start = row.starts[field];
    int length = row.ends[field] - start;
    if (length == 0) {
      json.writeNull();
    } else if (kind == Kind.NUMBER) {
      json.writeNumber(asJson(row.text(field)));
    } else if (kind == Kind.BOOLEAN) {
      json.writeBoolean(Utf8Bytes.is(row.bytes, start, start + length, "true"));
    } else {
      json.writeUTF8String(row.bytes, start, length);
    }
  }

  /** JSON has no plus sign, no leading zero and no point at either end. Other digits stay. */
  static String asJson(String number) {
    int start = number.charAt(0) == '-' || number.charAt(0) == '+' ? 1 : 0;
    while (number.charAt(start) == '0'
        && start + 1 < number.length()
        && Character.isDigit(number.charAt(start + 1))) {
      start++;
    }
    StringBuilder json = new StringBuilder(number.charAt(0) == '-' ? "-" : "");
    json.append(number.charAt(start) == '.' ? "0" : "").append(number, start, number.length());
    int point = json.indexOf(".");
    if (point >= 0 && (point + 1 == json.length() || !Character.isDigit(json.charAt(point + 1)))) {
      json.deleteCharAt(point);
    }
    return json.toString();
  }
}
