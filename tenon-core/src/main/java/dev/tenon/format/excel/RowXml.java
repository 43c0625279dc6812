package dev.tenon.format.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.grid.CellRange;
import java.io.IOException;
import java.io.OutputStream;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One row of a sheet as its file spells it, with a character for each byte.
 *
 * @param prefix that of its elements' names, with the colon
 * @param tag its start tag
 * @param rest its cells and its end tag
 */
record RowXml(int line, String prefix, String tag, String rest) {
  private static final Pattern CELL = element("c");
  private static final Pattern FORMULA = element("f");
  private static final Pattern VALUE = element("(?:v|is)");
  private static final Pattern TEXT = element("(?:v|t)");
  private static final Pattern ATTRIBUTE =
      Pattern.compile("\\s([\\w:]+)\\s*=\\s*(?:\"([^\"]*)\"|'([^']*)')");
  private static final Pattern ENTITY = Pattern.compile("&(#?\\w+);");

  /** The element {@code c}, whole. */
  record Cell(String xml) {
    private String tag() {
      return xml.substring(0, xml.indexOf('>') + 1);
    }

    int style() {
      String style = attribute(tag(), "s");
      return style.isEmpty() ? 0 : Integer.parseInt(style);
    }

    boolean isSharedText() {
      return attribute(tag(), "t").equals("s");
    }

    /** As it is stored: a shared text gives its number. */
    String value() {
      return TEXT.matcher(xml)
          .results()
          .map(found -> decode(Objects.requireNonNullElse(found.group(2), "")))
          .collect(Collectors.joining());
    }

    boolean isFilled() {
      return VALUE.matcher(xml).find() || formula() != null;
    }

    @Nullable FormulaXml formula() {
      Matcher found = FORMULA.matcher(xml);
      return found.find()
          ? new FormulaXml(
              Objects.requireNonNullElse(found.group(1), ""),
              decode(Objects.requireNonNullElse(found.group(2), "")))
          : null;
    }

    /** The type goes too, since a text with no value would be read as an empty one. */
    Cell withoutResult() {
      return new Cell(
          without(without(tag(), "t"), "vm")
              + VALUE.matcher(xml.substring(tag().length())).replaceAll(""));
    }
  }

  /** The element {@code f}. */
  record FormulaXml(String attributes, String text) {
    String get(String name) {
      return attribute(attributes, name);
    }
  }

  static RowXml empty(int line) {
    return new RowXml(line, "", "<row r=\"" + line + "\"/>", "");
  }

  private static Pattern element(String name) {
    String full = "(?:[\\w.-]+:)?" + name;
    return Pattern.compile(
        "<" + full + "(\\s[^>]*?)??(?:/>|>(.*?)</" + full + ">)", Pattern.DOTALL);
  }

  /** Empty if the tag lacks it. */
  static String attribute(String tag, String name) {
    for (Matcher found = ATTRIBUTE.matcher(tag); found.find(); ) {
      if (found.group(1).equals(name)) {
        return Objects.requireNonNullElse(found.group(2), found.group(3));
      }
    }
    return "";
  }

  private static String without(String tag, String name) {
    return ATTRIBUTE.matcher(tag).replaceAll(found -> found.group(1).equals(name) ? "" : "$0");
  }

  private static String decode(String bytes) {
    return ENTITY
        .matcher(new String(bytes.getBytes(ISO_8859_1), UTF_8))
        .replaceAll(found -> Matcher.quoteReplacement(character(found.group(1))));
  }

  private static String character(String entity) {
    return switch (entity) {
      case "amp" -> "&";
      case "lt" -> "<";
      case "gt" -> ">";
      case "quot" -> "\"";
      case "apos" -> "'";
      default ->
          Character.toString(
              entity.startsWith("#x")
                  ? Integer.parseInt(entity.substring(2), 16)
                  : Integer.parseInt(entity.substring(1)));
    };
  }

  boolean hasFormula() {
    return rest.contains(prefix.isEmpty() ? "<f" : "<" + prefix + "f");
  }

  /** By column. */
  NavigableMap<Integer, Cell> cells() {
    NavigableMap<Integer, Cell> cells = new TreeMap<>();
    int column = -1;
    for (Matcher found = CELL.matcher(rest); found.find(); ) {
      String xml = found.group();
      String place = attribute(Objects.requireNonNullElse(found.group(1), ""), "r");
      column = place.isEmpty() ? column + 1 : CellRange.fieldOf(place);
      cells.put(column, new Cell(xml));
    }
    return cells;
  }

  /** The same row with other cells. Its {@code spans}, which only hint at them, are left out. */
  RowXml with(NavigableMap<Integer, Cell> cells) {
    StringBuilder xml = new StringBuilder();
    cells.values().forEach(cell -> xml.append(cell.xml));
    return new RowXml(
        line, prefix, without(tag, "spans").replace("/>", ">"), xml + "</" + prefix + "row>");
  }

  void writeTo(OutputStream out) throws IOException {
    out.write(tag.getBytes(ISO_8859_1));
    out.write(rest.getBytes(ISO_8859_1));
  }
}
