package dev.tenon.spark.files.parquet;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.util.StringJoiner;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/** Spells lists and maps as DuckDB's {@code to_json} does. */
final class NestedJson {
  private NestedJson() {}

  static boolean isCollection(Type type) {
    return type.isRepetition(Type.Repetition.REPEATED) || isList(type) || isMap(type);
  }

  private static boolean isList(Type type) {
    return type.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation;
  }

  private static boolean isMap(Type type) {
    return type.getLogicalTypeAnnotation() instanceof MapLogicalTypeAnnotation
        || type.getLogicalTypeAnnotation() instanceof MapKeyValueTypeAnnotation;
  }

  static String of(Group parent, int field) throws IOException {
    int count = parent.getFieldRepetitionCount(field);
    if (!parent.getType().getType(field).isRepetition(Type.Repetition.REPEATED)) {
      return count == 0 ? "null" : one(parent, field, 0);
    }
    StringJoiner items = new StringJoiner(",", "[", "]");
    for (int index = 0; index < count; index++) {
      items.add(one(parent, field, index));
    }
    return items.toString();
  }

  private static String one(Group parent, int field, int index) throws IOException {
    Type type = parent.getType().getType(field);
    if (type.isPrimitive()) {
      return new ParquetValues(type.asPrimitiveType(), false).json(parent, field, index);
    }
    Group group = parent.getGroup(field, index);
    return isList(type) ? list(group) : isMap(type) ? map(group) : struct(group);
  }

  private static String list(Group list) throws IOException {
    Type repeated = list.getType().getType(0);
    // Older writers repeat the element itself, with no group around it.
    if (repeated.isPrimitive()
        || repeated.asGroupType().getFieldCount() > 1
        || repeated.getName().equals("array")
        || repeated.getName().equals(list.getType().getName() + "_tuple")) {
      return of(list, 0);
    }
    StringJoiner items = new StringJoiner(",", "[", "]");
    for (int index = 0; index < list.getFieldRepetitionCount(0); index++) {
      items.add(of(list.getGroup(0, index), 0));
    }
    return items.toString();
  }

  private static String map(Group map) throws IOException {
    StringJoiner entries = new StringJoiner(",", "{", "}");
    for (int index = 0; index < map.getFieldRepetitionCount(0); index++) {
      Group entry = map.getGroup(0, index);
      Type key = entry.getType().getType(0);
      String name =
          key.isPrimitive()
              ? new ParquetValues(key.asPrimitiveType(), false).text(entry, 0, 0)
              : of(entry, 0);
      entries.add(
          string(name) + ":" + (entry.getType().getFieldCount() > 1 ? of(entry, 1) : "null"));
    }
    return entries.toString();
  }

  private static String struct(Group struct) throws IOException {
    GroupType type = struct.getType();
    StringJoiner members = new StringJoiner(",", "{", "}");
    for (int field = 0; field < type.getFieldCount(); field++) {
      members.add(string(type.getFieldName(field)) + ":" + of(struct, field));
    }
    return members.toString();
  }

  static String string(String text) {
    StringBuilder json = new StringBuilder("\"");
    JsonStringEncoder.getInstance().quoteAsString(text, json);
    return json.append('"').toString();
  }
}
