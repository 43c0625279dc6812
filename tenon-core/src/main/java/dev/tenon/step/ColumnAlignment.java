package dev.tenon.step;

import dev.tenon.plan.TableColumn;
import dev.tenon.value.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The columns of several inputs, lined up by name, under the first spelling of each. */
public final class ColumnAlignment {
  private final List<String> names = new ArrayList<>();
  private final List<Map<Integer, TableColumn>> members = new ArrayList<>();

  /** Takes some columns of each input, in the inputs' order. */
  public ColumnAlignment(List<List<TableColumn>> inputs) {
    for (int input = 0; input < inputs.size(); input++) {
      List<TableColumn> columns = inputs.get(input);
      int[] partners = new Names(names).lineUp(columns.stream().map(TableColumn::name).toList());
      for (int i = 0; i < partners.length; i++) {
        if (partners[i] < 0) {
          partners[i] = names.size();
          names.add(columns.get(i).name());
          members.add(new TreeMap<>());
        }
        members.get(partners[i]).put(input, columns.get(i));
      }
    }
  }

  public List<String> names() {
    return names;
  }

  /** The inputs that have this column, by index and in order, each with its own. */
  public Map<Integer, TableColumn> members(int column) {
    return members.get(column);
  }
}
