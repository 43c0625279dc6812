package dev.tenon.plan;

import dev.tenon.expr.Value;
import dev.tenon.value.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the columns of a new table, and what has to be worked out for them. */
public final class ColumnList {
  private final List<TableColumn> columns = new ArrayList<>();
  private final List<Assignment> computed = new ArrayList<>();
  private final Set<String> foldedNames = new HashSet<>();

  public void add(TableColumn column) {
    columns.add(column);
    foldedNames.add(Names.fold(column.name()));
  }

  public TableColumn add(String name, Value value) {
    return add(name, value, null);
  }

  public TableColumn add(String name, Value value, TableColumn.@Nullable Origin origin) {
    Assignment cell = Assignment.of(name, value.cell());
    computed.add(cell);
    add(new TableColumn(name, value.type(), cell.field(), origin));
    return columns.get(columns.size() - 1);
  }

  /** Keeps a name for a column that is yet to come. */
  public void reserve(String name) {
    foldedNames.add(Names.fold(name));
  }

  public boolean has(String name) {
    return foldedNames.contains(Names.fold(name));
  }

  /** {@code cost_b}, or {@code cost_b_2} if that is taken. */
  public String suffixed(String name, String suffix) {
    return Names.unused(name + "_" + suffix, this::has);
  }

  public List<TableColumn> columns() {
    return List.copyOf(columns);
  }

  public Plan over(Plan plan) {
    return plan.with(List.copyOf(computed));
  }
}
