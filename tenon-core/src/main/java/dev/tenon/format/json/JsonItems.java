package dev.tenon.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.List;

/**
 * Steps through the items of every list at one path. A value in a list's place is a list of one.
 */
final class JsonItems {
  private final JsonParser parser;
  private final List<String> path;

  /** How many objects the parser is in. */
  private int depth;

  JsonItems(JsonParser parser, List<String> path) {
    this.parser = parser;
    this.path = path;
  }

  /**
   * Moves to the next item's first token, if there is one. The caller reads the item to its end.
   */
  boolean next() throws IOException {
    for (JsonToken token; (token = parser.nextToken()) != null; ) {
      if (token == JsonToken.FIELD_NAME) {
        if (!parser.currentName().equals(path.get(depth - 1))) {
          parser.nextToken();
          parser.skipChildren();
        }
      } else if (token == JsonToken.END_OBJECT) {
        depth--;
      } else if (isItem(token)) {
        if (depth == path.size()) {
          return true;
        } else if (token == JsonToken.START_OBJECT) {
          depth++;
        } else {
          parser.skipChildren();
        }
      }
    }
    return false;
  }

  /** Reads past the value whose first token is the parser's, and gives the number of its items. */
  static long count(JsonParser parser) throws IOException {
    if (parser.currentToken() != JsonToken.START_ARRAY) {
      return parser.skipChildren().currentToken() == JsonToken.VALUE_NULL ? 0 : 1;
    }
    long count = 0;
    for (; parser.nextToken() != JsonToken.END_ARRAY; count++) {
      parser.skipChildren();
    }
    return count;
  }

  private boolean isItem(JsonToken token) {
    JsonStreamContext context = parser.getParsingContext();
    return switch (token) {
      case START_ARRAY -> context.getParent().inArray();
      case END_ARRAY -> false;
      case VALUE_NULL -> !context.inObject();
      default -> true;
    };
  }
}
