package dev.tenon.step.keys;

import dev.tenon.expr.Field;
import dev.tenon.expr.Order;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Wording;
import dev.tenon.step.Input;
import dev.tenon.yaml.Text;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An input with its keys worked out.
 *
 * @param plan the input's, with the keys added
 * @param columns the key columns, as they are spelled
 * @param ranking the order within a group, which ends with the position
 * @param tie for the rows of a {@link RowClusters}, what ties each to its group
 */
public record KeyedInput(
    Input input,
    Plan plan,
    List<Field> keys,
    List<TableColumn> columns,
    List<Order> ranking,
    @Nullable Field tie) {
  public KeyedInput(
      Input input, Plan plan, List<Field> keys, List<TableColumn> columns, List<Order> ranking) {
    this(input, plan, keys, columns, ranking, null);
  }

  /**
   * An input before that.
   *
   * @param input in fields of its own
   */
  public record Request(Input input, List<Text> keys, List<Order> ranking) {

    /** See {@link Input#withoutDoubts}. */
    public Request withoutDoubts() {
      return new Request(input.withoutDoubts(), keys, ranking);
    }

    public static Request of(Input input, List<Text> keys) {
      return new Request(input, keys, input.table().order());
    }
  }

  public String name() {
    return input.name();
  }

  public Table table() {
    return input.table();
  }

  public Field position() {
    return table().place();
  }

  public boolean isSorted() {
    return ranking.size() > 1;
  }

  /** The columns that are not part of the key. */
  public List<TableColumn> otherColumns() {
    return table().columns().stream().filter(column -> !columns.contains(column)).toList();
  }

  public List<Field> spellings() {
    return columns.stream().map(TableColumn::field).toList();
  }

  /** A key, from its spellings: {@code "Peru", "2021" (a.csv:3)}. */
  public String cite(List<String> spellings) {
    return spellings.size() == 1
        ? columns.get(0).cite(spellings.get(0))
        : spellings.stream().map(Wording::quoted).collect(Collectors.joining(", "));
  }
}
