package dev.tenon.step.keys;

import dev.tenon.expr.CommonType;
import dev.tenon.expr.Comparisons;
import dev.tenon.expr.DateTimes;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Operand;
import dev.tenon.expr.Value;
import dev.tenon.value.ColumnTrait;
import dev.tenon.value.Kind;
import dev.tenon.value.Type;
import dev.tenon.value.TypeDoubt;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * One column of a key, in each input.
 *
 * @param folded for each input, a scalar that is equal where the keys match, and sorts as they do
 * @param varies whether keys that match may be spelled differently
 * @param ordering makes a sort key from a folded value
 */
public record KeyPart(
    List<Operand> operands, List<Expr> folded, boolean varies, UnaryOperator<Expr> ordering) {
  private static final Set<ColumnTrait> TEXT_VARIETY =
      Set.of(
          ColumnTrait.CAPITALS,
          ColumnTrait.NON_ASCII,
          ColumnTrait.ODD_SPACES,
          ColumnTrait.ODD_DIGITS);

  static KeyPart of(List<Operand> given, KeyRules rules) {
    for (Operand operand : given) {
      TypeDoubt doubt = operand.type().doubt();
      if (doubt != null && doubt.barsKeys()) {
        operand.certain();
      }
    }
    List<Operand> operands = Comparisons.blanksTyped(given);
    List<Kind> kinds = operands.stream().map(Operand::kind).toList();
    if (rules.period() != null && kinds.stream().anyMatch(Kind::isTemporal)) {
      return new KeyPart(
          operands, periods(operands, rules.period()), true, UnaryOperator.identity());
    }
    refuseMismatch(operands);
    Set<ColumnTrait> traits = traitsOf(operands);
    boolean text = kinds.contains(Kind.TEXT);
    if (rules.match() == KeyRules.Match.EXACT) {
      Type common = CommonType.unified(operands, CommonType.Mixing.ALWAYS).get(0).type();
      return new KeyPart(
          operands,
          operands.stream().map(operand -> operand.value().text()).toList(),
          false,
          key ->
              text
                  ? Comparisons.withoutCase(key, traits)
                  : Comparisons.sortKey(operands.get(0).with(Value.of(common, key))));
    }
    boolean varies =
        text
            ? !Collections.disjoint(traits, TEXT_VARIETY)
            : traits.contains(ColumnTrait.ODD_DIGITS)
                || kinds.contains(Kind.INSTANT)
                || (kinds.get(0).isTemporal()
                    && operands.stream()
                            .map(each -> List.of(each.kind(), each.type().zoneName()))
                            .distinct()
                            .count()
                        > 1);
    List<Expr> folded =
        text
            ? operands.stream().map(operand -> Comparisons.loosely(operand.value())).toList()
            : Comparisons.byValue(operands);
    return new KeyPart(operands, folded, varies, UnaryOperator.identity());
  }

  /** The traits that any of them has. */
  static Set<ColumnTrait> traitsOf(List<Operand> operands) {
    Set<ColumnTrait> traits = EnumSet.noneOf(ColumnTrait.class);
    operands.forEach(operand -> traits.addAll(operand.type().traits()));
    return traits;
  }

  /** Whether two spellings within this input might be two different things. */
  boolean raisesDoubt(int input) {
    Type type = operands.get(input).type();
    return switch (type.kind()) {
      case TEXT ->
          type.has(ColumnTrait.CAPITALS)
              || type.has(ColumnTrait.NON_ASCII)
              || type.has(ColumnTrait.ODD_DIGITS);
      case CODE -> true;
      case NUMBER -> type.has(ColumnTrait.UNDECLARED) && type.has(ColumnTrait.ODD_DIGITS);
      default -> false;
    };
  }

  /** Whether two inputs may hold generated ids that differ only in case. */
  boolean mayDoubtCase() {
    return inTwoTexts(ColumnTrait.CAPITALS);
  }

  /** Whether two inputs may both keep leading zeros. */
  boolean mayDoubtZeros() {
    return inTwoTexts(ColumnTrait.ODD_DIGITS);
  }

  private boolean inTwoTexts(ColumnTrait trait) {
    return varies
        && operands.stream().filter(each -> each.kind().isText() && each.type().has(trait)).count()
            > 1;
  }

  public boolean isText() {
    return operands.stream().anyMatch(operand -> operand.kind() == Kind.TEXT);
  }

  boolean mayBe(ColumnTrait trait) {
    return operands.stream().anyMatch(operand -> operand.type().has(trait));
  }

  private static List<Expr> periods(List<Operand> operands, DateTimes.Period period) {
    List<Operand> moments = operands.stream().filter(each -> each.kind().isTemporal()).toList();
    if (moments.size() == operands.size()) {
      return DateTimes.periods(operands, period);
    }
    boolean years = period == DateTimes.Period.YEAR && operands.stream().allMatch(KeyPart::hasYear);
    if (!years) {
      refuseMismatch(operands);
    }
    return Comparisons.byValue(
        operands.stream()
            .map(each -> each.kind().isTemporal() ? each.with(DateTimes.year(each.value())) : each)
            .toList());
  }

  private static boolean hasYear(Operand key) {
    return key.kind().isTemporal()
        || (key.kind() == Kind.NUMBER && key.type().digits().fraction() == 0);
  }

  private static void refuseMismatch(List<Operand> operands) {
    for (Operand one : operands) {
      for (Operand other : operands) {
        boolean clash =
            one.kind().isTemporal()
                ? !other.kind().isTemporal()
                : one.kind() == Kind.BOOLEAN && other.kind().hasDigits();
        if (clash) {
          throw other
              .problem(
                  "these keys can never match: " + one.described() + ", and " + other.described())
              .exception(
                  one.kind() == Kind.BOOLEAN
                      ? "give both one type under types:"
                      : other.kind() == Kind.NUMBER
                          ? "for years, a join takes period: year; else convert one with year() or toDate()"
                          : "give date_format: on its read, or convert one with toDate() or formatDate()");
        }
      }
    }
  }
}
