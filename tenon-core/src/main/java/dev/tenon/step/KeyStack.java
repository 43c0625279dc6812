package dev.tenon.step;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The keys of all of a step's inputs in one narrow table. */
final class KeyStack {
  private final Field input = new Field("input");
  private final Field position = new Field("position");
  private final Field rank = new Field("rank");
  private final List<Field> keys;
  private final List<Integer> varying;
  private final List<Field> spellings;
  private final Plan.Union plan;

  KeyStack(Keys of) {
    keys = of.input(0).keys().stream().map(key -> new Field(key.label())).toList();
    varying =
        IntStream.range(0, of.parts().size())
            .filter(part -> of.parts().get(part).varies())
            .boxed()
            .toList();
    spellings = varying.stream().map(part -> new Field("spelling")).toList();
    List<Plan.Union.Branch> branches = new ArrayList<>();
    for (Keyed keyed : of.inputs()) {
      List<Expr> values =
          new ArrayList<>(List.of(Expr.whole(branches.size()), keyed.position(), rank(keyed)));
      values.addAll(keyed.keys());
      values.addAll(spellingsOf(keyed));
      branches.add(new Plan.Union.Branch(keyed.plan(), values));
    }
    List<Field> fields = new ArrayList<>(List.of(input, position, rank));
    fields.addAll(keys);
    fields.addAll(spellings);
    plan = new Plan.Union(fields, branches);
  }

  private static Expr rank(Keyed keyed) {
    if (!keyed.isSorted()) {
      return Op.NULL.of();
    }
    List<Expr> arguments = new ArrayList<>();
    for (Order order : keyed.ranking()) {
      arguments.add(order.key());
      arguments.add(Expr.text((order.descending() ? "DESC" : "ASC") + " NULLS LAST"));
    }
    return Op.SORT_KEY.of(arguments);
  }

  /** An input's own fields for {@link #spellings}. */
  List<Field> spellingsOf(Keyed keyed) {
    return varying.stream().map(keyed.spellings()::get).toList();
  }

  Plan plan() {
    return plan;
  }

  Field input() {
    return input;
  }

  Expr isFrom(int index) {
    return plan.branches().size() == 1 ? Expr.TRUE : input.is(index);
  }

  Field position() {
    return position;
  }

  /** Sorts as its input's ranking does. */
  Field rank() {
    return rank;
  }

  List<Field> keys() {
    return keys;
  }

  /** The text of the parts whose spelling may vary. */
  List<Field> spellings() {
    return spellings;
  }
}
