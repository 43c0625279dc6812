package dev.tenon.step.join;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Count;
import dev.tenon.plan.CountQuery;
import dev.tenon.plan.JoinCondition;
import dev.tenon.plan.Plan;
import dev.tenon.step.Lowered;
import dev.tenon.step.RowCounts;
import dev.tenon.step.RowOutcome;
import dev.tenon.step.Scope;
import dev.tenon.step.keys.FoldedKeys;
import dev.tenon.step.keys.KeyedInput;
import dev.tenon.step.lineage.RowLink;
import dev.tenon.step.lineage.StepLineage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** A join's table, fates and side tables, where its pairs have been worked out first. */
final class PairedJoin {
  private final Scope scope;
  private final FoldedKeys keys;
  private final Join.How how;
  private final JoinPairs partners;
  private final List<Field> identity;
  private final List<Standing> standings = new ArrayList<>();

  /** An input's rows, each with what became of it. */
  record Standing(KeyedInput keyed, Plan rows, Expr matched, Expr leftOver, Expr loose) {}

  /** The conditions say whether partners are spelled alike. */
  PairedJoin(
      Scope scope,
      FoldedKeys keys,
      Join.How how,
      JoinPairs partners,
      List<JoinCondition> spellings) {
    this.scope = scope;
    this.keys = keys;
    this.how = how;
    this.partners = partners;
    identity = List.of(keys.input(0).position(), keys.input(1).position());
    Plan spelled = beside(beside(partners.plan(), 0), 1);
    for (int input = 0; input < 2; input++) {
      standings.add(standing(input, spelled, spellings));
    }
  }

  List<Standing> standings() {
    return standings;
  }

  private Plan beside(Plan pairs, int input) {
    return pairs.innerJoin(
        keys.input(input).table().plan(), partners.positions().get(input), identity.get(input));
  }

  private Standing standing(int input, Plan spelled, List<JoinCondition> spellings) {
    Expr alike = Expr.all(spellings.stream().map(JoinCondition::test).toList());
    Assignment paired = Assignment.of("paired", identity.get(input));
    Assignment spelledAlike = Assignment.of("alike", Op.COUNT.of(Expr.whole(1).onlyIf(alike)));
    JoinPairs.Positions leftOver = partners.leftOver().get(input);
    KeyedInput keyed = keys.input(input);
    Plan rows =
        keyed
            .plan()
            .leftJoin(
                new Plan.Aggregate(spelled, List.of(paired), List.of(spelledAlike)),
                keyed.position(),
                paired.field())
            .leftJoin(leftOver.plan(), keyed.position(), leftOver.position());
    return new Standing(
        keyed,
        rows,
        paired.field().isFilled(),
        leftOver.position().isFilled(),
        spelledAlike.field().is(0));
  }

  /** The function adds to what each input's link tells. */
  Lowered lower(
      JoinColumns joined, ColumnList columns, BiFunction<Integer, RowLink, RowLink> telling) {
    Field partner = partners.positions().get(1);
    Plan withPartner =
        keys.input(0)
            .plan()
            .join(
                how.keeps(0) ? Plan.Join.How.LEFT : Plan.Join.How.INNER,
                partners.plan(),
                JoinCondition.of(identity.get(0), partners.positions().get(0)));
    // Each row without a partner seeks its own impossible one, or a cluster would give all to one
    // task.
    Expr sought = Op.COALESCE.of(partner, Op.MINUS.of(Expr.whole(-1), identity.get(0)));
    Plan pairs =
        withPartner.join(
            how.plan(), keys.input(1).plan(), JoinCondition.of(sought, identity.get(1)));

    List<JoinColumns.Outcome> outcomes = new ArrayList<>();
    for (int input = 0; input < 2; input++) {
      RowCounts counts = account(input);
      Count alone = counts.rows().minus(counts.count(RowOutcome.MATCHED));
      Standing standing = standings.get(input);
      Plan unmatched = standing.rows().filter(standing.matched().not());
      outcomes.add(
          new JoinColumns.Outcome(counts, standing.keyed().table().part(unmatched, alone)));
      telling.apply(input, link(input)).addTo(scope);
    }
    return joined.lowered(columns, pairs, Count.rowsOf(partners.plan()), outcomes);
  }

  private RowCounts account(int input) {
    Standing standing = standings.get(input);
    Expr blank = partners.blank().get(input);
    CountQuery tally = new CountQuery(standing.rows());
    StepLineage.of(scope)
        .addMissReason(
            "of " + standing.keyed().input().name() + " left over, with every partner taken",
            tally.count(standing.leftOver()));
    return RowCounts.of(standing.keyed().input())
        .with(RowOutcome.MATCHED, tally.count(standing.matched()))
        .with(RowOutcome.BLANK_KEY, tally.count(blank.and(standing.matched().not())))
        .with(RowOutcome.UNMATCHED, tally.count(blank.not().and(standing.matched().not())))
        .with(RowOutcome.LOOSE, tally.count(standing.loose()));
  }

  private RowLink link(int input) {
    Standing standing = standings.get(input);
    List<Assignment> pair = Assignment.copies("partner", partners.positions());
    List<Expr> to = new ArrayList<>(Assignment.fields(pair));
    to.set(input, identity.get(input));
    RowLink link =
        RowLink.of(
            standing.keyed().input(),
            standing
                .rows()
                .leftJoin(
                    partners.plan().select(pair), identity.get(input), pair.get(input).field()),
            to);
    String other = keys.input(1 - input).input().name();
    return how.keeps(input)
        ? link
        : link.unless(partners.blank().get(input).and(standing.matched().not()), "its key is blank")
            .unless(
                standing.leftOver(),
                "it is left over: each of its partners in " + other + " went to another row")
            .unless(standing.matched().not(), partners.missed().formatted(other))
            .told(standing.keyed().columns());
  }
}
