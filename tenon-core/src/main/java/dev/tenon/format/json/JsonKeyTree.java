package dev.tenon.format.json;

import dev.tenon.format.grid.GridSurvey;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The object keys met so far, as a tree. A key gets the next field number when it first holds a
 * value.
 *
 * <pre>
 * {"id": 1, "to": {"city": "Oslo"}}     fields: 0 = id, 1 = to.city
 * </pre>
 */
final class JsonKeyTree implements Serializable {

  /** A key, or the row itself. */
  static final class Key implements Serializable {
    final String path;
    private final @Nullable Key parent;
    private final String name;
    private final Map<String, Key> children = new HashMap<>();
    private int field = -1;

    /** The last row in which it stood. */
    long lastRow = -1;

    /** Whether it has held a list. */
    boolean holdsLists;

    private Key(@Nullable Key parent, String name, String path) {
      this.parent = parent;
      this.name = name;
      this.path = path;
    }

    List<String> childNames() {
      return children.keySet().stream().sorted().toList();
    }
  }

  final Key root = new Key(null, "", "");
  private final List<Key> fields = new ArrayList<>();
  private long rows;

  /** In the order they were met. */
  private final List<Key> met = new ArrayList<>();

  /** A number that no other row has, however often the file is read. */
  long nextRow() {
    return rows++;
  }

  int size() {
    return met.size();
  }

  int fields() {
    return fields.size();
  }

  Key child(Key parent, String name) {
    Key child = parent.children.get(name);
    if (child == null) {
      child = new Key(parent, name, parent == root ? name : parent.path + "." + name);
      parent.children.put(name, child);
      met.add(child);
    }
    return child;
  }

  /** Forgets what was met since there were so many keys and fields. */
  void rollBack(int size, int width) {
    while (met.size() > size) {
      Key key = met.remove(met.size() - 1);
      Objects.requireNonNull(key.parent).children.remove(key.name);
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

  /** Takes in the keys of later rows. Gives, for each of their fields, the one that it has here. */
  int[] adopt(JsonKeyTree later) {
    later.met.forEach(this::same);
    return later.fields.stream().mapToInt(key -> fieldOf(same(key))).toArray();
  }

  private Key same(Key other) {
    return other.parent == null ? root : child(same(other.parent), other.name);
  }

  /** A key that is null in some rows and an object in the others is no column of its own. */
  List<String> header(GridSurvey survey) {
    List<String> names = new ArrayList<>();
    for (Key key : fields) {
      boolean onlyParent = !key.children.isEmpty() && survey.column(key.field).filled() == 0;
      names.add(onlyParent ? "" : key.path.strip());
    }
    return names;
  }

  /** The keys that lead to a field, from the row's own. */
  List<String> namesOf(int field) {
    List<String> names = new ArrayList<>();
    for (Key key = fields.get(field); key.parent != null; key = key.parent) {
      names.add(0, key.name);
    }
    return names;
  }

  boolean holdsLists(int field) {
    return fields.get(field).holdsLists;
  }
}
