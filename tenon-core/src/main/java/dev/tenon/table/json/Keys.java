package dev.tenon.table.json;

import dev.tenon.table.grid.Survey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The keys met so far, as a tree, each with a field from the time it first holds a value. */
final class Keys {

  /** A key, or the row itself. */
  static final class Key {
    final String path;
    private final Map<String, Key> children = new HashMap<>();
    private int field = -1;

    /** The last row in which it stood. */
    long lastRow = -1;

    private Key(String path) {
      this.path = path;
    }
  }

  final Key root = new Key("");
  private final List<Key> fields = new ArrayList<>();
  private long rows;

  /** For each key, in the order they were met, the way to forget it. */
  private final List<Runnable> undoings = new ArrayList<>();

  /** A number that no other row has, however often the file is read. */
  long nextRow() {
    return rows++;
  }

  int size() {
    return undoings.size();
  }

  int fields() {
    return fields.size();
  }

  Key child(Key parent, String name) {
    Key child = parent.children.get(name);
    if (child == null) {
      child = new Key(parent == root ? name : parent.path + "." + name);
      parent.children.put(name, child);
      undoings.add(() -> parent.children.remove(name));
    }
    return child;
  }

  /** Forgets what was met since there were so many keys and fields. */
  void goBackTo(int size, int width) {
    while (undoings.size() > size) {
      undoings.remove(undoings.size() - 1).run();
    }
    while (fields.size() > width) {
      fields.remove(fields.size() - 1).field = -1;
    }
  }

  int fieldOf(Key key) {
    if (key.field < 0) {
      key.field = fields.size();
      fields.add(key);
    }
    return key.field;
  }

  /** A key that is null in some rows and an object in the others is no column of its own. */
  List<String> header(Survey survey) {
    List<String> names = new ArrayList<>();
    for (Key key : fields) {
      boolean onlyParent = !key.children.isEmpty() && survey.column(key.field).filled() == 0;
      names.add(onlyParent ? "" : key.path.strip());
    }
    return names;
  }
}
