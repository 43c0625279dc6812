package dev.tenon.value;

import java.util.List;
import java.util.stream.Collectors;

/**
 * When and how a CSV field is quoted.
 *
 * <p>As in RFC 4180, a field goes in quotes if it holds the separator, a quote or a line break, and
 * each quote in it is doubled. DuckDB also quotes a field that holds {@code #}. Code that writes a
 * step's rows in DuckDB's place uses the {@code engine} methods, so that a file has the same bytes
 * whichever way it was made.
 *
 * <pre>
 * cell       field          engineField
 * say "hi"   "say ""hi"""   "say ""hi"""
 * #1         #1             "#1"
 * </pre>
 */
public final class CsvQuoting {
  private CsvQuoting() {}

  public static boolean needsQuotes(int character, int separator) {
    return character == separator || character == '"' || character == '\n' || character == '\r';
  }

  public static boolean engineNeedsQuotes(int character) {
    return needsQuotes(character, ',') || character == '#';
  }

  /** The cell as a field between commas. */
  public static String field(String cell) {
    for (int at = 0; at < cell.length(); at++) {
      if (needsQuotes(cell.charAt(at), ',')) {
        return quoted(cell);
      }
    }
    return cell;
  }

  /** The cell as DuckDB writes it. Empty text is quoted, to tell it from a blank. */
  public static String engineField(String cell) {
    return cell.isEmpty() || cell.indexOf('#') >= 0 ? quoted(cell) : field(cell);
  }

  /** The first line of a step's rows, with its line end. */
  public static String header(List<String> names) {
    return names.stream().map(CsvQuoting::engineField).collect(Collectors.joining(",", "", "\n"));
  }

  private static String quoted(String cell) {
    return '"' + cell.replace("\"", "\"\"") + '"';
  }
}
