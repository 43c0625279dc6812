package dev.tenon.step;

import dev.tenon.expr.Expr;
import dev.tenon.plan.Probe;
import dev.tenon.plan.Slicing;
import dev.tenon.plan.Source;
import dev.tenon.plan.TableColumn;
import dev.tenon.value.Kind;
import dev.tenon.value.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Recognises the steps that have a {@link Shortcut}. */
final class Shapes {
  private static final Set<Trait> NEEDS_FOLDING =
      Set.of(Trait.NON_ASCII, Trait.ODD_SPACES, Trait.ODD_DIGITS);

  private Shapes() {}

  /**
   * Null where the step is more than that.
   *
   * @param carried what each added column holds
   * @param times none, or the time column of each input
   */
  static @Nullable Probe probe(
      Keys keys,
      List<Expr> carried,
      List<TableColumn> times,
      boolean keepsUnmatched,
      @Nullable Long reach) {
    boolean exact = keys.rules().match() == KeyRules.Match.EXACT;
    boolean plainTimes =
        times.stream()
            .map(TableColumn::type)
            .allMatch(
                type ->
                    (type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP)
                        && type.zone() == null);
    if (keys.rules().blanksMatch()
        || keys.rules().period() != null
        || !plainTimes
        || !keys.parts().stream().allMatch(part -> exact || isBytewise(part))) {
      return null;
    }
    List<Expr> own =
        keys.input(0).table().columns().stream().<Expr>map(TableColumn::field).toList();
    Probe.Side rows = side(keys.input(0), own, times.isEmpty() ? null : times.get(0));
    Probe.Side reference = side(keys.input(1), carried, times.isEmpty() ? null : times.get(1));
    boolean foldsCase = keys.parts().stream().anyMatch(KeyPart::varies);
    return rows == null || reference == null
        ? null
        : new Probe(rows, reference, foldsCase, keepsUnmatched, reach);
  }

  /** Null where a merge's inputs cannot be dealt out by key without the engine. */
  static @Nullable Slicing slicing(Keys keys) {
    KeyPart first = keys.parts().get(0);
    boolean numeric = first.operands().stream().allMatch(operand -> operand.kind().hasDigits());
    boolean ascii =
        first.isText()
            ? NEEDS_FOLDING.stream().noneMatch(first::mayBe)
            : !first.varies()
                && first.operands().stream().allMatch(operand -> operand.kind() == Kind.DATE);
    List<Probe.Side> inputs = new ArrayList<>();
    Set<Source> sources = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Keyed input : keys.inputs()) {
      Probe.Side side =
          side(
              input, input.table().columns().stream().<Expr>map(TableColumn::field).toList(), null);
      // In a table of one column, a blank would be an empty line.
      if (side == null || !sources.add(side.source()) || side.carried().size() == 1) {
        return null;
      }
      inputs.add(side);
    }
    return (numeric || ascii) && !keys.rules().blanksMatch() ? new Slicing(inputs, numeric) : null;
  }

  private static boolean isBytewise(KeyPart part) {
    return !part.mayBe(Trait.PLACEHOLDER)
        && (!part.varies() || (part.isText() && NEEDS_FOLDING.stream().noneMatch(part::mayBe)));
  }

  private static Probe.@Nullable Side side(
      Keyed input, List<Expr> carried, @Nullable TableColumn time) {
    List<TableColumn> columns = input.table().columns();
    List<Expr> fields = columns.stream().<Expr>map(TableColumn::field).toList();
    Source source = input.table().source();
    if (source == null
        || !fields.containsAll(carried)
        || !fields.containsAll(input.spellings())
        || (time != null && !columns.contains(time))) {
      return null;
    }
    Function<Expr, Integer> index = fields::indexOf;
    return new Probe.Side(
        source,
        input.spellings().stream().map(index).toList(),
        time == null ? null : index.apply(time.field()),
        carried.stream().map(index).toList());
  }
}
