package dev.tenon.step.lookup;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Op;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Count;
import dev.tenon.plan.CountQuery;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.step.Durations;
import dev.tenon.step.Input;
import dev.tenon.step.ReferenceTrim;
import dev.tenon.step.RowScope;
import dev.tenon.step.Scope;
import dev.tenon.yaml.Text;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Drops the history of a reference topic that no window can reach. Each run works out a cut from
 * its earliest row; a later one applies it, once that at least halves what is kept.
 *
 * <pre>
 *            cut                          the run's earliest row
 * -- may go --|-- window --|-- lateness --|------------------> time
 * </pre>
 *
 * <p>A row that comes later still, and would see what has gone, stops the run.
 */
public final class ReferenceRetention {
  /** Before any time, with room to subtract a window. */
  private static final long NEVER = -(1L << 62);

  /**
   * What the store remembers of it. Times are in microseconds.
   *
   * @param cut reference rows before this may go
   * @param spare how many of those kept are before the cut
   * @param gone reference rows before this have gone
   */
  public record Horizon(long cut, long spare, long gone) {
    static final Horizon NONE = new Horizon(NEVER, 0, NEVER);

    static Horizon parse(String text) {
      long[] values = Stream.of(text.split(" ")).mapToLong(Long::parseLong).toArray();
      return new Horizon(values[0], values[1], values[2]);
    }

    @Override
    public String toString() {
      return cut + " " + spare + " " + gone;
    }
  }

  private final Scope scope;
  private final Input rows;
  private final Input reference;
  private final Horizon horizon;

  ReferenceRetention(Scope scope, Input rows, Input reference) {
    this.scope = scope;
    this.rows = rows;
    this.reference = reference;
    horizon =
        Optional.ofNullable(scope.sources().horizon(reference.step()))
            .map(Horizon::parse)
            .orElse(Horizon.NONE);
  }

  /** This holds even once the option is removed, as the history does not come back. */
  void refuseLateRows(Expr time, @Nullable Long reach) {
    if (horizon.gone() == NEVER || scope.isInspecting()) {
      return;
    }
    Table table = rows.table();
    Expr late = reach == null ? Expr.TRUE : Op.LESS.of(time, Expr.whole(horizon.gone() + reach));
    Instant gone = Instant.EPOCH.plus(horizon.gone(), ChronoUnit.MICROS);
    scope.guard(
        Select.of(
            table.plan().filter(late),
            table.columns().stream().limit(3).map(TableColumn::field).toList(),
            table.order()),
        row ->
            Problem.of(
                    "a row of %s that starts %s would see %s before %s, which has been dropped"
                        .formatted(
                            Wording.printable(rows.name()),
                            String.join(", ", row.from(0).stream().map(Wording::quoted).toList()),
                            Wording.printable(reference.name()),
                            gone))
                .withHint(
                    "leave such rows out with a filter, or raise lateness: and run with --reset"));
  }

  /** The times are the row's and the reference's. */
  void plan(Text lateness, List<Expr> times, @Nullable Long reach) {
    if (reach == null) {
      throw lateness
          .problem("lateness: needs a window")
          .exception("without one, a row sees all the history");
    } else if (!isOnlyConsumerOfStream()) {
      throw lateness
          .problem(
              "lateness: needs a reference that is an incremental read of a topic, and that no other step uses")
          .exception("remove it, and the store keeps all that it needs");
    }
    long behind = reach + Durations.microseconds(lateness);
    if (scope.isInspecting()) {
      return;
    } else if (scope.rowScope() != RowScope.NEW) {
      throw lateness
          .problem("lateness: is for a lookup of new rows, and a later step needs all of them")
          .exception("append the result, or remove lateness:");
    }
    Table all = reference.table();
    Assignment changed = Assignment.of("changed", times.get(1));
    Plan history = all.plan().with(changed);
    Assignment earliest = Assignment.of("earliest", Op.MIN.of(times.get(0)));
    Assignment latest = Assignment.of("latest", Op.MAX.of(changed.field()));
    // The reference has a say, so that one row with a time far ahead cannot empty it.
    Expr reached = Op.LEAST.of(orNever(earliest.field()), orNever(latest.field()));
    Assignment cut =
        Assignment.of(
            "cut",
            Op.GREATEST.of(Op.MINUS.of(reached, Expr.whole(behind)), Expr.whole(horizon.cut())));
    Plan cutting =
        new Plan.Aggregate(rows.table().plan(), List.of(), List.of(earliest))
            .crossJoin(new Plan.Aggregate(history, List.of(), List.of(latest)))
            .select(List.of(cut));
    Table kept = null;
    Expr stays = Expr.TRUE;
    if (horizon.spare() > 0
        && horizon.spare() * 2
            >= Objects.requireNonNull(scope.sources().read(reference.step()).earlier()).rows()) {
      stays = Op.IS_NOT_TRUE.of(Op.LESS.of(changed.field(), Expr.whole(horizon.cut())));
      kept = all.part(history.filter(stays), new CountQuery(history).count(stays));
    }
    Count spare =
        new CountQuery(history.crossJoin(cutting))
            .count(stays.and(Op.LESS.of(changed.field(), cut.field())));
    long gone = kept == null ? horizon.gone() : horizon.cut();
    Count nextCut = new CountQuery(cutting).sum(cut.field(), Expr.TRUE);
    scope.effects().trim(new ReferenceTrim(reference.step(), kept, nextCut, spare, gone));
  }

  private boolean isOnlyConsumerOfStream() {
    String read = reference.step();
    return scope.pipeline().isStream(read) && scope.pipeline().soleConsumerOf(read).isPresent();
  }

  private static Expr orNever(Expr time) {
    return Op.GREATEST.of(time, Expr.whole(NEVER));
  }
}
