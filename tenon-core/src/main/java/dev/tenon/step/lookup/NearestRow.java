package dev.tenon.step.lookup;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.WindowFrame;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Plan;
import dev.tenon.step.keys.FoldedKeys;
import dev.tenon.step.keys.KeyedInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The reference row whose values a lookup takes when it looks forward, or both ways. The reference
 * stands in order of time and then of input, and a row takes the first that it meets on each side.
 */
final class NearestRow {
  private final FoldedKeys keys;
  private final TimeAxis axis;
  private final Field time;
  private final Field changed;
  private final Neighbour ahead = new Neighbour(true);
  private final @Nullable Neighbour behind;
  private final Field looksBack = new Field("looks back");

  /** Takes the row's time and the reference's. */
  NearestRow(
      FoldedKeys keys, TimeAxis axis, Field time, Field changed, Lookup.Direction direction) {
    this.keys = keys;
    this.axis = axis;
    this.time = time;
    this.changed = changed;
    behind = direction == Lookup.Direction.NEAREST ? new Neighbour(false) : null;
  }

  Expr cell(Field column) {
    Expr later = ahead.held(column).onlyIf(ahead.isSeen());
    return behind == null
        ? later
        : Op.COALESCE.of(
            behind.held(column).onlyIf(looksBack), later.onlyIf(Op.IS_NOT_TRUE.of(looksBack)));
  }

  Expr isSeen() {
    return behind == null ? ahead.isSeen() : ahead.isSeen().or(behind.isSeen());
  }

  /** Whether there is such a row, however far away. */
  Expr exists() {
    return behind == null ? ahead.exists() : ahead.exists().or(behind.exists());
  }

  /** Each row beside the cells that were asked for. */
  Plan join(Plan rows, Plan history) {
    if (behind == null) {
      return ahead.join(rows, history);
    }
    Expr noFurther = Op.IS_NOT_TRUE.of(Op.GREATER.of(behind.distance(), ahead.distance()));
    return behind
        .join(ahead.join(rows, history), history)
        .with(new Assignment(looksBack, behind.isSeen().and(noFurther)));
  }

  /** The neighbour on one side, in fields of its own. */
  private final class Neighbour {
    private final boolean forward;
    private final Map<Field, Field> copies = new LinkedHashMap<>();

    Neighbour(boolean forward) {
      this.forward = forward;
    }

    Field held(Field field) {
      return copies.computeIfAbsent(field, unused -> new Field(field.label()));
    }

    Expr exists() {
      return held(changed).isFilled();
    }

    Expr isSeen() {
      return exists().and(axis.reaches(time, held(changed)));
    }

    Expr distance() {
      return axis.distance(time, changed, this::held);
    }

    Plan join(Plan rows, Plan history) {
      KeyedInput reference = keys.input(1);
      List<Field> ownKeys = reference.keys().stream().map(this::held).toList();
      Field own = held(changed);
      // The join needs one row for each key and time.
      Assignment passed =
          Assignment.of(
              "passed",
              new Expr.Over(
                  (forward ? Op.PREVIOUS : Op.NEXT).of(changed),
                  List.copyOf(reference.keys()),
                  Order.byAll(List.of(changed, reference.position())),
                  WindowFrame.NONE));
      List<Assignment> fields = new ArrayList<>();
      copies.forEach((field, copy) -> fields.add(new Assignment(copy, field)));
      Plan outermost = history.with(passed).filter(Op.DIFFERENT.of(passed.field(), changed));
      return new Plan.AsOf(
          rows,
          outermost.select(fields),
          keys.matching(keys.input(0).keys(), ownKeys),
          forward ? Op.NEGATE.of(time) : time,
          forward ? Op.NEGATE.of(own) : own);
    }
  }
}
