package dev.tenon.option;

import dev.tenon.yaml.Code;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A query for a database, with its parameters still in place, so that they can be bound as values.
 *
 * @param values of the parameters that it names
 */
public record DatabaseQuery(String text, Map<String, String> values) implements Serializable {
  public static final Pattern PARAMETER = Pattern.compile("(?<!\\$)\\$\\{([^}]*)}");

  public static DatabaseQuery of(Code code) {
    Map<String, String> values = new TreeMap<>();
    PARAMETER
        .matcher(code.text().value())
        .results()
        .forEach(
            use -> values.put(use.group(1), code.parameters().value(use.group(1), code.text())));
    return new DatabaseQuery(code.text().value(), values);
  }
}
