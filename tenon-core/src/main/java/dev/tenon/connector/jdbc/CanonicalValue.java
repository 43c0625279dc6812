package dev.tenon.connector.jdbc;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One form for all the spellings of a value, such as {@code 9:05} and {@code 09:05:00} for a time.
 * A type that is not known here has one spelling for each value, so a doubt ends in a refusal.
 */
final class CanonicalValue {
  private static final Pattern TIME =
      Pattern.compile("(-?)0*(\\d+:\\d\\d)(?::(\\d\\d(?:\\.\\d+)?))?(.*)");
  private static final Pattern FRACTION = Pattern.compile("(?<![\\w.])\\d++\\.\\d++(?![\\w.])");
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private CanonicalValue() {}

  static String of(String text, SqlType type) {
    if (text.isEmpty()) {
      return text;
    } else if (type.name().startsWith("json")) {
      return json(text);
    } else if (type.name().equals("uuid")) {
      return text.toLowerCase(Locale.ROOT).replaceAll("[-{}]", "");
    }
    return switch (type.family()) {
      case INTEGER, DECIMAL, FLOAT -> SqlValueText.isNumber(text) ? number(text) : text;
      case BOOLEAN -> text.equals("1") ? "true" : text.equals("0") ? "false" : text;
      case TIMESTAMP -> SqlTimes.format(SqlTimes.local(text));
      case INSTANT -> SqlTimes.format(SqlTimes.instant(text));
      case TIME -> time(text);
      case BINARY -> text.toLowerCase(Locale.ROOT);
      // In an array or the like, {1.5, 2} is {1.50,2.00}.
      case OTHER ->
          FRACTION
              .matcher(time(text).replace(", ", ","))
              .replaceAll(found -> number(found.group()));
      default -> text;
    };
  }

  private static String number(String text) {
    return new BigDecimal(text).stripTrailingZeros().toPlainString();
  }

  private static String time(String text) {
    Matcher time = TIME.matcher(text);
    if (!time.matches()) {
      return text;
    }
    String offset =
        time.group(4).replaceFirst("^Z$", "+00").replaceFirst("^([+-]\\d\\d):00$", "$1");
    return time.group(1)
        + time.group(2)
        + ":"
        + number(Objects.requireNonNullElse(time.group(3), "0"))
        + offset;
  }

  private static String json(String text) {
    try (JsonParser parser = JSON.createParser(text)) {
      parser.nextToken();
      return json(parser);
    } catch (IOException e) {
      // As with a key that comes twice, of which a database may keep one.
      return text;
    }
  }

  private static String json(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isNumeric()) {
      return parser.getDecimalValue().stripTrailingZeros().toString();
    } else if (token.isScalarValue()) {
      return token == JsonToken.VALUE_STRING ? counted(parser.getText()) : parser.getText();
    } else if (token == JsonToken.FIELD_NAME) {
      String name = counted(parser.getText());
      parser.nextToken();
      return name + json(parser);
    }
    List<String> members = new ArrayList<>();
    while (!parser.nextToken().isStructEnd()) {
      members.add(json(parser));
    }
    return token == JsonToken.START_OBJECT
        ? "object" + members.stream().sorted().toList()
        : members.toString();
  }

  private static String counted(String text) {
    return text.length() + ":" + text;
  }
}
