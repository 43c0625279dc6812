package dev.tenon.step.keys;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Lists;
import dev.tenon.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Which rows of a step's inputs belong together, where no one key says so.
 *
 * @param plan at most one row for each input row; any other is a group by itself
 * @param row the input row's {@link #rowId}
 * @param group the same for the rows of a group, and in the order of groups; it may be a row id
 * @param tie text that tells {@code why} what ties the row to others
 */
public record RowClusters(Plan plan, Field row, Expr group, Expr tie) {
  private static final int POSITION_BITS = 44;

  /** Tells a row from those of all inputs, and sorts by input, then position. */
  public static Expr rowId(int input, Expr position) {
    return input == 0 ? position : Op.PLUS.of(Expr.whole((long) input << POSITION_BITS), position);
  }

  /** The same inputs, keyed by group. A row's key is blank only if all of its key columns are. */
  public FoldedKeys applyTo(FoldedKeys compared) {
    return applyTo(
        compared, keyed -> Expr.all(keyed.spellings().stream().map(Expr::isBlank).toList()));
  }

  /** The function says which rows have a blank key. */
  public FoldedKeys applyTo(FoldedKeys compared, Function<KeyedInput, Expr> blank) {
    List<KeyedInput> inputs = new ArrayList<>();
    for (KeyedInput keyed : compared.inputs()) {
      Expr id = rowId(inputs.size(), keyed.position());
      Expr keyless = blank.apply(keyed);
      List<Assignment> keys =
          List.of(
              Assignment.of("alone", Op.IF.of(keyless, Expr.whole(1), Expr.whole(0))),
              Assignment.of("group", Op.COALESCE.of(group, id)));
      Assignment tied = Assignment.of("tie", tie);
      Plan own = keyed.table().plan();
      Plan grouped =
          new Plan.Project(
              own.leftJoin(plan, id, row), own.fields(), Lists.concat(keys, List.of(tied)));
      inputs.add(
          new KeyedInput(
              keyed.input(),
              grouped,
              Assignment.fields(keys),
              keyed.columns(),
              keyed.ranking(),
              tied.field()));
    }
    return new FoldedKeys(inputs, List.of(), compared.rules(), true);
  }
}
