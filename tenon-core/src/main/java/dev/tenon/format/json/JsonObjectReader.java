package dev.tenon.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.TextFile;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.NoteCounts.Note;
import dev.tenon.format.grid.ReadLimits;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import java.io.IOException;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/** Reads one object into a row. An object within it gives columns such as {@code a.b}. */
final class JsonObjectReader {
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          // Python writes NaN and Infinity bare.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(ReadLimits.NESTING)
                  .maxStringLength(ReadLimits.ROW_BYTES)
                  .build())
          .build();

  private final String name;
  private final JsonParser parser;
  private final JsonKeyTree keys;
  private final RowBuffer row;
  private final NoteCounts notes;
  private long rowNumber;

  JsonObjectReader(
      String name, JsonParser parser, JsonKeyTree keys, RowBuffer row, NoteCounts notes) {
    this.name = name;
    this.parser = parser;
    this.keys = keys;
    this.row = row;
    this.notes = notes;
  }

  /**
   * Reads the value whose first token is the parser's.
   *
   * @param at the key that its columns come under
   * @param list the key of a list in it whose items are only counted
   * @return the number of those items
   */
  long read(JsonKeyTree.Key at, @Nullable String list) throws IOException {
    rowNumber = keys.nextRow();
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      return readObject(at, list);
    }
    readValue(parser.currentToken(), at);
    return 0;
  }

  private long readObject(JsonKeyTree.Key parent, @Nullable String list) throws IOException {
    long items = 0;
    for (String field; (field = parser.nextFieldName()) != null; ) {
      JsonKeyTree.Key key = keys.child(parent, field);
      if (key.lastRow == rowNumber) {
        throw FileProblems.at(
            place(),
            "the object has the key " + Wording.quoted(key.path) + " twice",
            "remove or rename one of them");
      }
      key.lastRow = rowNumber;
      JsonToken token = parser.nextToken();
      if (field.equals(list)) {
        items = JsonItems.count(parser);
      } else if (token == JsonToken.START_OBJECT) {
        readObject(key, null);
      } else {
        readValue(token, key);
      }
      if (keys.fields() > ReadLimits.COLUMNS || keys.size() > 2 * ReadLimits.COLUMNS) {
        throw ReadLimits.tooManyColumns(place());
      } else if (row.size() > ReadLimits.ROW_BYTES) {
        throw ReadLimits.rowTooLong(place()).exception();
      }
    }
    return items;
  }

  private void readValue(JsonToken token, JsonKeyTree.Key key) throws IOException {
    int field = keys.fieldOf(key);
    switch (token) {
      case VALUE_NULL -> row.pad(field + 1);
      case VALUE_STRING -> row.put(field, parser.getText(), CellFlags.STRING);
      case START_ARRAY -> {
        row.put(field, listAsText(), CellFlags.STRING);
        key.holdsLists = true;
        notes.add(Note.NESTED_LISTS, 1);
      }
      default -> row.put(field, parser.getText(), CellFlags.TYPED);
    }
  }

  private String listAsText() throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = FACTORY.createGenerator(text)) {
      int depth = 0;
      do {
        JsonToken token = parser.currentToken();
        if (token.isNumeric()) {
          copy.writeNumber(parser.getText());
        } else {
          copy.copyCurrentEvent(parser);
        }
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (text.getBuffer().length() > ReadLimits.ROW_BYTES) {
          throw ReadLimits.rowTooLong(place())
              .exception("if this list holds the rows, give its path with rows:");
        }
      } while (depth > 0 && parser.nextToken() != null);
    }
    return text.toString();
  }

  static TenonException explain(
      JsonProcessingException failure, String name, JsonParser parser, long linesAbove) {
    String place = name + ":" + (linesAbove + parser.currentLocation().getLineNr());
    String message = failure.getOriginalMessage();
    if (failure instanceof StreamConstraintsException) {
      return FileProblems.at(
          place,
          "a value here is too long or too deeply nested",
          "the limits are %s MB a row and %s levels"
              .formatted(ReadLimits.ROW_BYTES >> 20, ReadLimits.NESTING));
    } else if (message.contains("UTF-8")) {
      return TextFile.notEncodedIn(UTF_8, place);
    }
    // The rest of such a message is advice for programmers.
    String fault =
        message.replaceFirst(
            "(?s)( \\((start marker|for \\w+ starting) at .*|: maybe a .*|: enable .*)", "");
    return FileProblems.at(
        place,
        "this is not valid JSON: " + Wording.printable(fault),
        "JSON has no comments, no comma after a last item, and double quotes around all text");
  }

  private String place() {
    return name + ":" + row.line;
  }
}
