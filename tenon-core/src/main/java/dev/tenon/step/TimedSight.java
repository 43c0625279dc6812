package dev.tenon.step;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Grouping;
import dev.tenon.expr.Op;
import dev.tenon.expr.Value;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Count;
import dev.tenon.plan.Pairing;
import dev.tenon.plan.Plan;
import dev.tenon.plan.TableColumn;
import dev.tenon.plan.Tally;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row sees the reference rows of its key from a window before its own time. No row is ever paired
 * with all that it sees, which would be quadratic for a busy key.
 */
final class TimedSight implements Sight {
  private final Census census;
  private final Keyed rows;
  private final Keyed reference;
  private final Assignment time;
  private final Assignment referenceTime;
  private final @Nullable Long reach;
  private final Plan timedRows;
  private final Plan history;
  private final WindowGroup window;
  private final Field latestPosition = new Field("latest");
  private boolean needsLatest;

  /** Times and the reach are in microseconds. */
  TimedSight(Census census, Expr rowTime, Expr changeTime, @Nullable Long reach) {
    this.census = census;
    this.reach = reach;
    rows = census.keys().input(0);
    reference = census.keys().input(1);
    time = Assignment.of("time", rowTime);
    referenceTime = Assignment.of("time", changeTime);
    timedRows = rows.plan().with(time);
    Expr usable =
        census.keys().isBlank(reference.keys()).not().and(referenceTime.field().isFilled());
    history = reference.plan().with(referenceTime).filter(usable);
    window =
        new WindowGroup(
            census.keys(), timedRows, time.field(), history, referenceTime.field(), reach);
  }

  @Override
  public Value latest(TableColumn column) {
    needsLatest = true;
    return column.mayBeBlank().value();
  }

  @Override
  public Grouping grouping() {
    return window;
  }

  @Override
  public Lowered finish(Scope scope, ColumnList columns) {
    Plan seeing = withLatestPosition();
    Plan enriched = window.attachedTo(seeing);
    if (needsLatest) {
      enriched =
          enriched.join(
              Plan.Join.How.LEFT,
              reference.table().plan(),
              Pairing.of(latestPosition, reference.position()));
    }
    Tally tally = new Tally(seeing);
    Expr blank = census.keys().isBlank(rows.keys());
    Count matched = tally.count(latestPosition.isFilled());
    Fates fates =
        Fates.of(rows.input())
            .with(Fate.MATCHED, matched)
            .with(Fate.BLANK_KEY, tally.count(blank))
            .with(Fate.UNMATCHED, tally.count(blank.not().and(latestPosition.isBlank())))
            .with(
                Fate.LOOSE, census.spellings().loose(0, seeing.filter(latestPosition.isFilled())));
    return Lowered.of(
            rows.table().with(columns.over(enriched), columns.columns()),
            fates,
            census.fates(1, new Tally(census.plan())))
        .withSide(
            "unmatched." + fates.input(),
            rows.table()
                .part(seeing.filter(latestPosition.isBlank()), fates.rows().minus(matched)));
  }

  /** Each row, with the position of the latest reference row that it sees. */
  private Plan withLatestPosition() {
    // The engine would break a tie between equal times by chance.
    List<Assignment> keys =
        reference.keys().stream().map(key -> Assignment.of("key", key)).toList();
    Assignment moment = Assignment.of("changed", referenceTime.field());
    Assignment last = Assignment.of("last", Op.MAX.of(reference.position()));
    Plan changes =
        new Plan.Aggregate(
            history, Stream.concat(keys.stream(), Stream.of(moment)).toList(), List.of(last));
    Plan paired =
        new Plan.AsOf(
            timedRows,
            changes,
            census.keys().matching(rows.keys(), Assignment.fields(keys)),
            time.field(),
            moment.field());
    Expr inReach =
        reach == null
            ? Expr.TRUE
            : Op.AT_MOST.of(Op.MINUS.of(time.field(), moment.field()), Expr.whole(reach));
    return paired.with(new Assignment(latestPosition, last.field().onlyIf(inReach)));
  }
}
