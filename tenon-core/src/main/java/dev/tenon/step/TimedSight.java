package dev.tenon.step;

import dev.tenon.expr.Environment;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Grouping;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.Value;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Count;
import dev.tenon.plan.Plan;
import dev.tenon.plan.TableColumn;
import dev.tenon.plan.Tally;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row sees the reference rows of its key from a window before its own time. No row is ever paired
 * with all that it sees, which would be quadratic for a busy key.
 */
final class TimedSight implements Sight, Grouping {
  private final Census census;
  private final Keyed rows;
  private final Keyed reference;
  private final Assignment time;
  private final Assignment changed;
  private final Assignment sequence;
  private final Expr inReach;
  private final RunningGroup running;
  private final SlidingGroup sliding;
  private final IdentityHashMap<Expr, Expr> plain = new IdentityHashMap<>();

  /** Times and the reach are in microseconds. */
  TimedSight(Census census, Expr rowTime, Expr changeTime, @Nullable Long reach) {
    this.census = census;
    rows = census.keys().input(0);
    reference = census.keys().input(1);
    time = Assignment.of("time", rowTime);
    changed = Assignment.of("changed", changeTime);
    sequence =
        Assignment.of(
            "sequence",
            Expr.rowNumber(
                reference.keys(), Order.byAll(List.of(changed.field(), reference.position()))));
    inReach =
        reach == null
            ? Expr.TRUE
            : Op.AT_MOST.of(Op.MINUS.of(time.field(), changed.field()), Expr.whole(reach));
    running = new RunningGroup(census.keys(), time.field(), changed.field(), reach);
    sliding = new SlidingGroup(census.keys(), time.field(), changed.field(), reach);
  }

  @Override
  public Value latest(TableColumn column) {
    Expr text = column.field().onlyIf(inReach);
    plain.put(text, column.field());
    return Value.of(column.mayBeBlank().type(), text);
  }

  @Override
  public Expr plain(Expr text) {
    return plain.getOrDefault(text, text);
  }

  @Override
  public Grouping grouping() {
    return this;
  }

  @Override
  public Environment rows() {
    return new RowEnvironment(reference.input());
  }

  @Override
  public Expr sequence() {
    return sequence.field();
  }

  @Override
  public Expr reduce(Op aggregate, Expr... arguments) {
    // Any filled field counts the rows, and the position needs no sort.
    boolean countsRows = aggregate == Op.COUNT && arguments[0] == sequence.field();
    if (countsRows) {
      return running.reduce(aggregate, reference.position());
    }
    return RunningGroup.supports(aggregate)
        ? running.reduce(aggregate, arguments)
        : sliding.reduce(aggregate, arguments);
  }

  @Override
  public Lowered finish(Scope scope, ColumnList columns) {
    Plan timed = rows.plan().with(time);
    Expr usable = census.keys().isBlank(reference.keys()).not().and(changed.field().isFilled());
    Plan history = reference.plan().with(changed).filter(usable).with(sequence);
    Assignment sees = Assignment.of("sees", changed.field().isFilled().and(inReach));
    Plan seeing = running.join(timed, history).with(sees);
    Expr seesNone = Op.IS_NOT_TRUE.of(sees.field());

    explain(scope.evidence(), timed, seeing.filter(seesNone));
    Tally tally = new Tally(seeing);
    Expr blank = census.keys().isBlank(rows.keys());
    Count matched = tally.count(sees.field());
    Fates fates =
        Fates.of(rows.input())
            .with(Fate.MATCHED, matched)
            .with(Fate.BLANK_KEY, tally.count(blank))
            .with(Fate.UNMATCHED, tally.count(blank.not().and(seesNone)))
            .with(Fate.LOOSE, census.spellings().loose(0, seeing.filter(sees.field())));
    Plan enriched = columns.over(sliding.attachedTo(seeing, timed, history));
    return Lowered.of(
            rows.table().with(enriched, columns.columns()),
            fates,
            census.fates(1, new Tally(census.plan())))
        .withSide(
            "unmatched." + fates.input(),
            rows.table().part(seeing.filter(seesNone), fates.rows().minus(matched)));
  }

  private void explain(Evidence evidence, Plan timed, Plan seeingNone) {
    evidence.add(
        Sight.link(census.keys(), timed, reference.plan().with(changed))
            .unless(time.field().isBlank().or(changed.field().isBlank()), "a time is blank")
            .unless(Op.GREATER.of(changed.field(), time.field()), "it is later")
            .unless(inReach.not(), "it is outside the window")
            .ordered(
                List.of(new Order(changed.field(), true), new Order(reference.position(), true)),
                true));
    Tally tally = new Tally(census.rowsWhere(0, seeingNone, census.isBlank().not()));
    Expr known = census.has(1);
    Expr hasTime = time.field().isFilled();
    evidence.addMissReason("with a key never seen", tally.count(known.not()));
    evidence.addMissReason(
        "with a key only seen later",
        tally.count(known.and(hasTime).and(changed.field().isBlank())));
    evidence.addMissReason(
        "with a key last seen outside the window", tally.count(changed.field().isFilled()));
    evidence.addMissReason("with a blank time", tally.count(known.and(hasTime.not())));
  }
}
