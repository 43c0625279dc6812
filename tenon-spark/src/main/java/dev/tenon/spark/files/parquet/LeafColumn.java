package dev.tenon.spark.files.parquet;

import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.ReadLimits;
import dev.tenon.format.parquet.ParquetSchema;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * One of a file's columns, or a member of a struct as {@code a.b}.
 *
 * @param path the index of each field on the way to it
 * @param values null for a list or a map, which is read as JSON
 */
record LeafColumn(String name, List<Integer> path, @Nullable ParquetValues values) {

  static List<LeafColumn> all(FileMetaData file, String fileName) {
    String padded = file.getKeyValueMetaData().getOrDefault(ParquetSchema.PADDED_KEY, "");
    List<LeafColumn> leaves = new ArrayList<>();
    add(file.getSchema(), "", List.of(), Set.copyOf(List.of(padded.split(",", -1))), leaves);
    if (leaves.size() > ReadLimits.COLUMNS) {
      throw ReadLimits.tooManyColumns(fileName);
    }
    return leaves;
  }

  private static void add(
      GroupType struct,
      String prefix,
      List<Integer> above,
      Set<String> padded,
      List<LeafColumn> leaves) {
    Set<String> taken = new HashSet<>();
    for (int index = 0; index < struct.getFieldCount(); index++) {
      Type field = struct.getType(index);
      // As DuckDB names those that differ only by case.
      String own = field.getName();
      for (int number = 1; !taken.add(own.toLowerCase(Locale.ROOT)); number++) {
        own = field.getName() + "_" + number;
      }
      List<Integer> path = Stream.concat(above.stream(), Stream.of(index)).toList();
      String name = (prefix + own).strip();
      if (NestedJson.isCollection(field)) {
        leaves.add(new LeafColumn(name, path, null));
      } else if (field.isPrimitive()) {
        boolean trims = padded.contains(Integer.toString(leaves.size()));
        leaves.add(new LeafColumn(name, path, new ParquetValues(field.asPrimitiveType(), trims)));
      } else if (field.getLogicalTypeAnnotation() != null) {
        throw Problem.of(
                "a cluster does not read %s, a Parquet column of type %s"
                    .formatted(Wording.printable(name), field.getLogicalTypeAnnotation()))
            .exception("write the file again with that column as text");
      } else {
        add(field.asGroupType(), prefix + own + ".", path, padded, leaves);
      }
    }
  }

  void spell(Group record, RowBuffer row, int field) throws IOException {
    Group parent = record;
    for (int depth = 0; depth < path.size() - 1; depth++) {
      if (parent.getFieldRepetitionCount(path.get(depth)) == 0) {
        return;
      }
      parent = parent.getGroup(path.get(depth), 0);
    }
    int index = path.get(path.size() - 1);
    if (values == null) {
      String json = NestedJson.of(parent, index);
      row.put(field, json.equals("null") ? "" : json, CellFlags.STRING);
    } else if (parent.getFieldRepetitionCount(index) > 0) {
      row.put(
          field, values.cell(parent, index), values.isTyped() ? CellFlags.TYPED : CellFlags.STRING);
    }
  }
}
