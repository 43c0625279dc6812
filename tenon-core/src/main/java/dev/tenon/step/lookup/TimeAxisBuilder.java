package dev.tenon.step.lookup;

import dev.tenon.expr.Arithmetic;
import dev.tenon.expr.Comparisons;
import dev.tenon.expr.Constants;
import dev.tenon.expr.DateTimes;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Operand;
import dev.tenon.expr.StorageType;
import dev.tenon.expr.Value;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Problems;
import dev.tenon.problem.Wording;
import dev.tenon.step.Durations;
import dev.tenon.step.Input;
import dev.tenon.step.Scope;
import dev.tenon.value.Digits;
import dev.tenon.value.Kind;
import dev.tenon.yaml.Entry;
import dev.tenon.yaml.Text;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks a lookup's two time columns and its window, and puts them on a {@link TimeAxis}. */
final class TimeAxisBuilder {
  private static final int LINE_DIGITS = 18;
  private static final Pattern AMOUNT = Pattern.compile("\\d{1,38}(\\.\\d{1,38})?|\\.\\d{1,38}");

  private final Scope scope;
  private final Input rows;
  private final Input reference;
  private final List<TableColumn> columns;
  private final List<Operand> times;

  TimeAxisBuilder(
      Scope scope, Input rows, Input reference, List<TableColumn> columns, Entry<Text> names) {
    this.scope = scope;
    this.rows = rows;
    this.reference = reference;
    this.columns = columns;
    times = List.of(columns.get(0).at(names.key().span()), columns.get(1).at(names.value().span()));
  }

  /** Unless they are compared, the times only put the reference in order. */
  TimeAxis of(@Nullable Text window, boolean compared) {
    List<Kind> kinds =
        times.stream().map(Operand::kind).filter(kind -> kind != Kind.EMPTY).toList();
    boolean numeric =
        kinds.isEmpty()
            ? window != null && AMOUNT.matcher(window.value().strip()).matches()
            : kinds.contains(Kind.NUMBER) && kinds.stream().noneMatch(Kind::isTemporal);
    return numeric
        ? scope.attempt(() -> ofNumbers(window)).orElse(TimeAxis.none(rows, reference))
        : ofMoments(window, compared && kinds.size() == 2);
  }

  private TimeAxis ofMoments(@Nullable Text window, boolean compared) {
    Long reach =
        window == null ? null : scope.attempt(() -> Durations.microseconds(window)).orElse(null);
    List<Expr> moments =
        scope.attempt(() -> instants(compared)).orElse(List.of(Expr.TRUE, Expr.TRUE));
    List<Expr> points = moments.stream().map(Op.MICROSECONDS::of).toList();
    return new TimeAxis(rows, reference, points.get(0), points.get(1), reach, false, null);
  }

  private List<Expr> instants(boolean compared) {
    List<Operand> moments = Problems.each(times, each -> each.with(each.moment()));
    return compared
        ? DateTimes.timeLine(moments)
        : moments.stream().map(each -> each.value().typed()).toList();
  }

  private TimeAxis ofNumbers(@Nullable Text window) {
    List<Value> numbers = Problems.each(times, Operand::number);
    BigDecimal length = window == null ? null : amount(window);
    Digits digits = numbers.get(0).type().digits().widen(numbers.get(1).type().digits());
    if (digits.whole() + digits.fraction() > LINE_DIGITS) {
      return ofLongNumbers(numbers, digits, length);
    }
    Value unit = Constants.byLooks(BigDecimal.TEN.pow(digits.fraction()).toPlainString());
    List<Expr> points =
        numbers.stream()
            .map(
                number ->
                    Arithmetic.multiply(number, unit, times.get(0)).typed().cast(StorageType.WHOLE))
            .toList();
    // Times are whole units apart, so the rest of a unit in the window reaches nothing more.
    BigDecimal endless = BigDecimal.valueOf(TimeAxis.ENDLESS);
    Long reach =
        length == null ? null : length.movePointRight(digits.fraction()).min(endless).longValue();
    return new TimeAxis(rows, reference, points.get(0), points.get(1), reach, true, null);
  }

  private TimeAxis ofLongNumbers(List<Value> numbers, Digits digits, @Nullable BigDecimal window) {
    List<Expr> texts = numbers.stream().map(Arithmetic::shortest).toList();
    RankedNumbers ranked =
        new RankedNumbers(scope, List.of(rows, reference), texts, digits, window, times.get(0));
    Field time = new Field("time");
    Field changed = new Field("changed");
    TableColumn bound = columns.get(1);
    TimeAxis.Distance distance =
        held -> {
          Value other =
              times.get(1).with(Value.of(bound.type(), held.apply(bound.field()))).number();
          Value apart =
              Arithmetic.abs(
                  Arithmetic.add(List.of(numbers.get(0), Arithmetic.negate(other)), times.get(0)));
          return Comparisons.sortKey(times.get(0).with(apart));
        };
    Input placedRows = ranked.placed(rows, texts.get(0), time);
    Input placedReference = ranked.placed(reference, texts.get(1), changed);
    return new TimeAxis(placedRows, placedReference, time, changed, ranked.reach(), true, distance);
  }

  private static BigDecimal amount(Text window) {
    if (!AMOUNT.matcher(window.value().strip()).matches()) {
      throw window
          .problem(
              "the time is a number, so the window is one too, and not "
                  + Wording.quoted(window.value()))
          .exception("write how far apart the two may be, with no sign or unit, as in 100 or 0.5");
    }
    return new BigDecimal(window.value().strip());
  }
}
