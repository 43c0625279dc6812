package dev.tenon.step;

import dev.tenon.plan.Count;
import dev.tenon.plan.FastPath;
import dev.tenon.plan.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a step gives.
 *
 * @param inputs what becomes of each input's rows
 * @param sides its side tables, by the name that follows the step's
 * @param fastPath a quicker way to the same table, where there is one
 */
public record Lowered(
    Table table, List<RowCounts> inputs, Map<String, Table> sides, @Nullable FastPath fastPath) {

  public Lowered(Table table, List<RowCounts> inputs, Map<String, Table> sides) {
    this(table, inputs, sides, null);
  }

  public Lowered withFastPath(@Nullable FastPath quicker) {
    return new Lowered(table, inputs, sides, quicker);
  }

  public static Lowered of(Table table, RowCounts... inputs) {
    return new Lowered(table, List.of(inputs), Map.of());
  }

  public Lowered withSide(String name, Table side) {
    Map<String, Table> all = new LinkedHashMap<>(sides);
    all.put(name, side);
    return new Lowered(table, inputs, all, fastPath);
  }

  /** Everything that the ledger needs counted. */
  public List<Count> counts() {
    List<Count> counts = new ArrayList<>(List.of(table.rows()));
    inputs.forEach(input -> counts.addAll(input.counts().values()));
    return counts;
  }
}
