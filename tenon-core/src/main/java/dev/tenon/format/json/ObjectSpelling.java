package dev.tenon.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.tenon.format.ExistingTable;
import dev.tenon.format.RowEdits;
import dev.tenon.format.WriteSettings;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.ExistingSpelling;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import dev.tenon.value.Kind;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells rows as an existing file spells its objects: nested, spaced and indented alike. */
final class ObjectSpelling {
  private static final Pattern COLON =
      Pattern.compile("\\{\\s*+\"(?:[^\"\\\\]++|\\\\.)*+\"(\\s*:\\s*)");

  private final WriteSettings settings;
  private final ExistingSpelling values;
  private final Key root = new Key();
  private final boolean[] holdsLists;
  private final String afterOpening;
  private final String beforeClosing;
  private final String indent;
  private final String colon;

  /** A key, with the column that it holds or the keys within it. */
  private static final class Key {
    final Map<String, Key> children = new LinkedHashMap<>();
    int column = -1;

    boolean any(Predicate<Integer> test) {
      return (column >= 0 && test.test(column))
          || children.values().stream().anyMatch(child -> child.any(test));
    }
  }

  /** The model is the text of one of the file's objects. */
  ObjectSpelling(
      ExistingTable old, JsonKeyTree keys, String model, WriteSettings settings, ScanJob job) {
    this.settings = settings;
    values = new ExistingSpelling(old, settings, job);
    holdsLists = new boolean[settings.columns().size()];
    for (int column = 0; column < holdsLists.length; column++) {
      if (column < old.fields().size()) {
        Key key = root;
        for (String name : keys.namesOf(old.fields().get(column))) {
          key = key.children.computeIfAbsent(name, absent -> new Key());
        }
        key.column = column;
        holdsLists[column] = keys.holdsLists(old.fields().get(column));
      } else {
        place(root, settings.columns().get(column).name(), column);
      }
    }
    String inside = model.substring(1, model.length() - 1);
    afterOpening = inside.substring(0, inside.length() - inside.stripLeading().length());
    beforeClosing = inside.substring(inside.stripTrailing().length());
    indent =
        afterOpening.startsWith(beforeClosing)
            ? afterOpening.substring(beforeClosing.length())
            : "";
    Matcher first = COLON.matcher(model);
    colon = first.lookingAt() ? first.group(1) : ":";
  }

  /** A new column such as {@code to.zip} goes into the object {@code to}, if there is one. */
  private static void place(Key parent, String name, int column) {
    for (Map.Entry<String, Key> child : parent.children.entrySet()) {
      if (!child.getValue().children.isEmpty() && name.startsWith(child.getKey() + ".")) {
        place(child.getValue(), name.substring(child.getKey().length() + 1), column);
        return;
      }
    }
    parent.children.computeIfAbsent(name, absent -> new Key()).column = column;
  }

  /** What stands between two members on one line. */
  String comma() {
    return colon.endsWith(" ") ? ", " : ",";
  }

  private String comma(int depth) {
    return afterOpening.contains("\n") ? "," + afterOpening + indent.repeat(depth) : comma();
  }

  String object(RowBuffer row) {
    return object(root, row, 0);
  }

  private String object(Key key, RowBuffer row, int depth) {
    String deeper = indent.repeat(depth);
    StringJoiner members =
        new StringJoiner(comma(depth), "{" + afterOpening + deeper, beforeClosing + deeper + "}");
    key.children.forEach((name, child) -> members.add(member(name, child, row, depth)));
    return members.toString();
  }

  private String member(String name, Key key, RowBuffer row, int depth) {
    return string(name) + colon + value(key, row, depth + 1);
  }

  private String value(Key key, RowBuffer row, int depth) {
    if (key.column < 0 || !row.isFilled(key.column)) {
      return key.children.isEmpty() ? "null" : object(key, row, depth);
    }
    Column column = settings.columns().get(key.column);
    if (key.children.values().stream().anyMatch(child -> child.any(row::isFilled))) {
      throw Problem.of(
              "in %s, %s cannot hold both a value and the columns within it"
                  .formatted(settings.name(), Wording.printable(column.name())))
          .exception("leave one or the other blank in each row");
    }
    String cell = row.text(key.column);
    Kind kind = column.type().kind();
    if (kind == Kind.NUMBER
        || (kind == Kind.CODE
            && values.oldKind(key.column) == Kind.NUMBER
            && JsonWriter.asJson(cell).equals(cell))) {
      return JsonWriter.asJson(cell);
    } else if (kind == Kind.BOOLEAN || (holdsLists[key.column] && isList(cell))) {
      return cell;
    }
    return string(kind.isTemporal() ? values.spell(key.column, cell) : cell);
  }

  private static boolean isList(String cell) {
    try (JsonParser parser = JsonObjectReader.FACTORY.createParser(cell)) {
      return cell.lines().count() == 1
          && parser.nextToken() == JsonToken.START_ARRAY
          && parser.skipChildren().nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  private static String string(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  /** An old object's text, with the cells that an edit changes. */
  String changed(String object, RowBuffer row, RowEdits edits) throws IOException {
    return changed(object, root, row, edits, 0);
  }

  private String changed(String object, Key key, RowBuffer row, RowEdits edits, int depth)
      throws IOException {
    Map<String, Key> pending = new LinkedHashMap<>(key.children);
    pending.values().removeIf(child -> !child.any(edits::changes));
    StringBuilder text = new StringBuilder();
    int copied = 0;
    int end = 1;
    try (JsonParser parser = JsonObjectReader.FACTORY.createParser(object.toCharArray())) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        Key child = pending.remove(parser.currentName());
        boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
        int start = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren().finishToken();
        end = (int) parser.currentLocation().getCharOffset();
        if (child != null) {
          boolean staysObject = isObject && (child.column < 0 || !row.isFilled(child.column));
          text.append(object, copied, start)
              .append(
                  staysObject
                      ? changed(object.substring(start, end), child, row, edits, depth + 1)
                      : value(child, row, depth + 1));
          copied = end;
        }
      }
    }
    text.append(object, copied, end);
    boolean first = end == 1;
    for (Map.Entry<String, Key> added : pending.entrySet()) {
      text.append(first ? "" : comma(depth))
          .append(member(added.getKey(), added.getValue(), row, depth));
      first = false;
    }
    return text.append(object, end, object.length()).toString();
  }
}
