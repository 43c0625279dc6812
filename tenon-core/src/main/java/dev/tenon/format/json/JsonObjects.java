package dev.tenon.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.GridSurvey;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.problem.TenonException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads objects that come one by one, as messages do. A bad one leaves no trace in the table. */
public final class JsonObjects {
  private static final JsonFactory UTF_8_ONLY =
      JsonObjectReader.FACTORY.rebuild().disable(JsonFactory.Feature.CHARSET_DETECTION).build();

  private final JsonKeyTree keys = new JsonKeyTree();
  private final List<String> reserved;

  /** The reserved columns come first; the caller fills them, and no object may have them. */
  public JsonObjects(List<String> reserved) {
    this.reserved = reserved;
    reserved.forEach(name -> keys.fieldOf(keys.child(keys.root, name)));
  }

  /** Fills an empty row. Gives null, or why the bytes are no row. */
  public @Nullable String read(byte[] json, RowBuffer row, NoteCounts notes) {
    int keysBefore = keys.size();
    int fieldsBefore = keys.fields();
    String fault;
    try (JsonParser parser = UTF_8_ONLY.createParser(json)) {
      fault = read(parser, row, notes);
    } catch (TenonException e) {
      fault = e.problems().get(0).message();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (fault != null) {
      keys.rollBack(keysBefore, fieldsBefore);
    }
    return fault;
  }

  private @Nullable String read(JsonParser parser, RowBuffer row, NoteCounts notes)
      throws IOException {
    JsonObjectReader reader = new JsonObjectReader("", parser, keys, row, notes);
    try {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return "it is not a JSON object";
      }
      reader.read(keys.root, null);
      if (parser.nextToken() != null) {
        return "there is more after its object";
      } else if (row.count == 0) {
        return "its object has no field";
      }
    } catch (JsonProcessingException e) {
      throw JsonObjectReader.explain(e, "", parser, 0);
    }
    for (int field = 0; field < reserved.size(); field++) {
      if (row.isFilled(field)) {
        return "it has a field " + reserved.get(field) + ", which metadata: would overwrite";
      }
    }
    return null;
  }

  public int fields() {
    return keys.fields();
  }

  public List<String> header(GridSurvey survey) {
    return keys.header(survey);
  }
}
