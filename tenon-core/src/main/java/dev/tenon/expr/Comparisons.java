package dev.tenon.expr;

import dev.tenon.problem.TenonException;
import dev.tenon.value.ColumnTrait;
import dev.tenon.value.Digits;
import dev.tenon.value.Kind;
import dev.tenon.value.Type;
import dev.tenon.value.Zone;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How values are compared and sorted. */
public final class Comparisons {
  private Comparisons() {}

  /** The constants among these take the kind of the first value that is not one. */
  static List<Operand> aligned(List<Operand> operands) {
    Optional<Type> lead =
        operands.stream()
            .filter(each -> each.value().constant() == null && each.kind() != Kind.EMPTY)
            .map(Operand::type)
            .findFirst();
    boolean allDigits =
        operands.stream().allMatch(each -> each.kind().hasDigits() || each.kind() == Kind.EMPTY);
    Kind kind = lead.map(Type::kind).orElse(allDigits ? Kind.EMPTY : Kind.TEXT);
    Zone zone = lead.map(Type::zone).map(Zone::unsurveyed).orElse(null);
    return operands.stream().map(each -> each.with(beside(kind, zone, each.value()))).toList();
  }

  private static Value beside(Kind kind, @Nullable Zone zone, Value value) {
    Value read = Constants.beside(kind, value);
    return value.constant() != null && zone != null && read.kind().isTemporal()
        ? Value.of(new Type(read.kind(), Set.of(), Digits.NONE, zone, null), read.text())
        : read;
  }

  /** Scalars that are equal where the values are. Text is compared exactly. */
  public static List<Expr> forEquality(List<Operand> operands) {
    List<Operand> aligned = aligned(operands);
    if (filled(aligned).stream().allMatch(each -> each.kind().isText())) {
      return aligned.stream().map(each -> each.value().cell()).toList();
    }
    return byValue(aligned);
  }

  /** Scalars that compare by size as the values do. */
  static List<Expr> bySize(List<Operand> operands) {
    operands.forEach(Operand::certain);
    boolean codes =
        operands.stream()
            .anyMatch(each -> each.kind() == Kind.CODE && each.value().constant() == null);
    return byValue(
        codes
            ? operands.stream()
                .map(each -> each.with(Constants.beside(Kind.NUMBER, each.value())))
                .toList()
            : aligned(operands));
  }

  /** Sorting ignores the case of text. */
  public static Expr sortKey(Operand operand) {
    Value value = operand.certain().value();
    return value.kind() == Kind.TEXT
        ? withoutCase(value.cell(), value.type().traits())
        : byValue(List.of(operand)).get(0);
  }

  /** Any value's text, with the differences that a key ignores taken out. */
  public static Expr loosely(Value value) {
    Type type =
        value.type().has(ColumnTrait.EXPONENT)
            ? value.type().with(ColumnTrait.CAPITALS)
            : value.type();
    Expr folded = withoutCase(tidy(value), type.traits());
    return type.has(ColumnTrait.ODD_DIGITS) ? Op.FOLD_DIGITS.of(folded) : folded;
  }

  /** The text without the differences that never matter: spaces, and Unicode form. */
  public static Expr tidy(Value value) {
    boolean untidy =
        value.type().has(ColumnTrait.ODD_SPACES) || value.type().has(ColumnTrait.NON_ASCII);
    return untidy ? Op.TIDY.of(value.text()) : value.text();
  }

  public static Expr withoutCase(Expr text, Set<ColumnTrait> traits) {
    if (traits.contains(ColumnTrait.NON_ASCII)) {
      return Op.FOLD_CASE.of(text);
    }
    return traits.contains(ColumnTrait.CAPITALS) ? Op.LOWER_ASCII.of(text) : text;
  }

  /** Scalars of one storage, for values that are all digits, all moments, or all alike. */
  public static List<Expr> byValue(List<Operand> given) {
    List<Operand> operands = blanksTyped(given);
    List<Value> values = operands.stream().map(Operand::value).toList();
    if (all(values, Kind::hasDigits)) {
      Digits digits = Arithmetic.widest(values);
      return values.stream()
          .map(each -> Arithmetic.widened(each, digits))
          .map(each -> digits.fixed() ? each : Op.LONG_ORDER.of(each))
          .toList();
    }
    if (all(values, Kind::isTemporal)) {
      // Text keeps the nanoseconds that the engine's timestamps drop, and sorts the same way.
      return DateTimes.needInstants(operands) || all(values, kind -> kind == Kind.DATE)
          ? DateTimes.timeLine(operands)
          : values.stream().map(DateTimes::timestampText).toList();
    }
    if (all(values, Kind::isText)) {
      return values.stream().map(Value::cell).toList();
    }
    if (all(values, kind -> kind == Kind.BOOLEAN)) {
      return values.stream().map(Value::typed).toList();
    }
    throw mismatch(operands);
  }

  private static TenonException mismatch(List<Operand> operands) {
    Operand first = operands.get(0);
    Operand other =
        operands.stream()
            .filter(each -> !first.kind().agreesWith(each.kind()))
            .findFirst()
            .orElse(first);
    first.certain();
    other.certain();
    boolean dates = first.kind().isTemporal() || other.kind().isTemporal();
    return other
        .problem("cannot compare these: " + first.described() + ", and " + other.described())
        .exception(
            dates
                ? "write a date as '2024-01-31'; for a column, use toDate(), or date_format: on the read"
                : "text goes in quotes, as in '5'; for a column, use toNumber() or toText(), or types:");
  }

  /** Gives those with no values the type of the first that has some, else text. */
  public static List<Operand> blanksTyped(List<Operand> operands) {
    Type type = filled(operands).stream().map(Operand::type).findFirst().orElse(Type.of(Kind.TEXT));
    Value blank = Value.of(type.with(ColumnTrait.BLANKS), Value.BLANK.text());
    return operands.stream()
        .map(each -> each.kind() == Kind.EMPTY ? each.with(blank) : each)
        .toList();
  }

  static List<Operand> filled(List<Operand> operands) {
    return operands.stream().filter(each -> each.kind() != Kind.EMPTY).toList();
  }

  static boolean all(List<Value> values, Predicate<Kind> test) {
    return values.stream().map(Value::kind).allMatch(test);
  }
}
