package dev.tenon.step.keys;

import dev.tenon.expr.Comparisons;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.StorageType;
import dev.tenon.expr.Value;
import dev.tenon.plan.Lists;
import dev.tenon.plan.Plan;
import dev.tenon.value.Kind;
import dev.tenon.value.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The keys of all of a step's inputs in one narrow table, for {@link KeyCounts} to group. Every
 * ranking ends with the row's position, so ties fall the same way on any number of threads.
 */
final class StackedKeys {
  /** Room for the positions of a trillion rows. */
  private static final long POSITIONS = 1L << 40;

  /** Later than any date, counted from 1970. */
  private static final long LAST_DAY = 4_000_000;

  private final FoldedKeys of;
  private final Field input = new Field("input");
  private final Field position = new Field("position");
  private final List<Field> ranks;
  private final List<Field> keys;
  private final List<Integer> varying;
  private final List<Field> spellings;
  private final Plan.Union plan;

  StackedKeys(FoldedKeys of) {
    this.of = of;
    keys = of.input(0).keys().stream().map(key -> new Field(key.label())).toList();
    ranks = of.inputs().stream().map(keyed -> new Field("rank")).toList();
    varying =
        IntStream.range(0, of.parts().size())
            .filter(part -> of.parts().get(part).varies())
            .boxed()
            .toList();
    spellings = varying.stream().map(part -> new Field("spelling")).toList();
    List<Plan.Union.Branch> branches = new ArrayList<>();
    for (KeyedInput keyed : of.inputs()) {
      List<Expr> ownRank = new ArrayList<>(Collections.nCopies(ranks.size(), Op.NULL.of()));
      ownRank.set(branches.size(), rankOf(keyed));
      List<Expr> values = new ArrayList<>(List.of(Expr.whole(branches.size()), keyed.position()));
      Stream.of(ownRank, keyed.keys(), spellingsOf(keyed)).forEach(values::addAll);
      branches.add(new Plan.Union.Branch(keyed.plan(), values));
    }
    plan = new Plan.Union(Lists.concat(List.of(input, position), ranks, keys, spellings), branches);
  }

  /**
   * "The latest wins" is the usual rule, and its rank fits a whole number, which is much quicker.
   */
  private static boolean isByDate(KeyedInput keyed) {
    return keyed.ranking().size() == 2
        && keyed.ranking().get(0).key() instanceof Expr.Cast cast
        && cast.storage().equals(StorageType.DATE);
  }

  /** The aggregate that gives the position of an input's leading row. */
  static Expr lead(KeyedInput keyed, Expr position, Expr rank) {
    if (isByDate(keyed)) {
      return Op.REMAINDER.of(Op.MIN.of(rank), Expr.whole(POSITIONS));
    }
    return keyed.isSorted() ? Op.AT_LEAST_OF.of(position, rank) : Op.MIN.of(position);
  }

  private static Expr rankOf(KeyedInput keyed) {
    if (isByDate(keyed)) {
      Order first = keyed.ranking().get(0);
      Expr day = Op.DAYS_BETWEEN.of(Expr.text("1970-01-01").cast(StorageType.DATE), first.key());
      Expr turn = Op.PLUS.of(first.descending() ? Op.NEGATE.of(day) : day, Expr.whole(LAST_DAY));
      return Op.PLUS.of(
          Op.TIMES.of(Op.COALESCE.of(turn, Expr.whole(2 * LAST_DAY)), Expr.whole(POSITIONS)),
          keyed.position());
    }
    List<Expr> arguments = new ArrayList<>();
    for (Order order : keyed.ranking()) {
      arguments.add((order.descending() ? Op.DESCENDING : Op.ASCENDING).of(order.key()));
    }
    return Op.SORT_KEY.of(arguments);
  }

  /** An input's own fields for {@link #spellings}. */
  List<Field> spellingsOf(KeyedInput keyed) {
    return varying.stream().map(keyed.spellings()::get).toList();
  }

  /** For a key that is text: how to work it out from a copy of the spellings. */
  Optional<Expr> foldedFrom(Field key, List<Field> spelled) {
    for (int index = 0; index < varying.size(); index++) {
      KeyPart part = of.parts().get(varying.get(index));
      if (of.part(keys, varying.get(index)).equals(key) && part.isText()) {
        Type type = Type.of(Kind.TEXT).with(KeyPart.traitsOf(part.operands()));
        return Optional.of(Comparisons.loosely(Value.of(type, spelled.get(index))));
      }
    }
    return Optional.empty();
  }

  Plan plan() {
    return plan;
  }

  Expr isFrom(int index) {
    return plan.branches().size() == 1 ? Expr.TRUE : input.is(index);
  }

  /** The number of the row's input. */
  Field input() {
    return input;
  }

  /** The text of a part whose spelling may vary. */
  Field spellingOf(int part) {
    return spellings.get(varying.indexOf(part));
  }

  Field position() {
    return position;
  }

  /** Sorts as the input's ranking does, and is blank for other inputs' rows. */
  Field rank(int index) {
    return ranks.get(index);
  }

  List<Field> keys() {
    return keys;
  }

  /** The text of the parts whose spelling may vary. */
  List<Field> spellings() {
    return spellings;
  }
}
