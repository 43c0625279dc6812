package dev.tenon.expr;

import dev.tenon.value.ColumnTrait;
import dev.tenon.value.Digits;
import dev.tenon.value.Kind;
import dev.tenon.value.Type;
import dev.tenon.value.TypeDoubt;
import dev.tenon.value.Zone;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Brings values that may end up in one column to one type, keeping each one's spelling. */
public final class CommonType {

  /** What to do with kinds that do not agree. Codes agree with numbers, dates with timestamps. */
  public enum Mixing {
    /** Refuse them. */
    NEVER,
    /** Anything goes with text, and the result is text. */
    WITH_TEXT,
    /** The result is text. */
    ALWAYS
  }

  private CommonType() {}

  /** The first that is not blank. */
  public static Value firstFilled(List<Operand> operands, Mixing mixing) {
    List<Value> values = unified(operands, mixing);
    return choose(values, Expr::firstFilled);
  }

  /** Applies the same choice to both forms of values that are {@link #unified}. */
  static Value choose(List<Value> values, Function<List<Expr>, Expr> choice) {
    return new Value(
        values.get(0).type().with(ColumnTrait.BLANKS),
        choice.apply(values.stream().map(Value::text).toList()),
        choice.apply(values.stream().map(Value::typed).toList()),
        null);
  }

  public static List<Value> unified(List<Operand> operands, Mixing mixing) {
    List<Operand> aligned = Comparisons.aligned(operands);
    Type type = common(Comparisons.filled(aligned), mixing);
    Type all =
        aligned.stream().anyMatch(each -> each.kind() == Kind.EMPTY)
            ? type.with(ColumnTrait.BLANKS)
            : type;
    return aligned.stream().map(each -> converted(each.value(), all)).toList();
  }

  private static Type common(List<Operand> operands, Mixing mixing) {
    List<Value> values = operands.stream().map(Operand::value).toList();
    if (values.isEmpty()) {
      return Type.EMPTY;
    }
    Set<ColumnTrait> traits = EnumSet.noneOf(ColumnTrait.class);
    values.forEach(each -> traits.addAll(each.type().traits()));
    if (Comparisons.all(values, Kind::hasDigits)) {
      Kind kind = Comparisons.all(values, each -> each == Kind.NUMBER) ? Kind.NUMBER : Kind.CODE;
      return new Type(kind, traits, Arithmetic.widest(values), null, null);
    }
    if (Comparisons.all(values, Kind::isTemporal)) {
      return temporal(operands, traits);
    }
    if (Comparisons.all(values, kind -> kind == Kind.BOOLEAN)) {
      return Type.of(Kind.BOOLEAN).with(traits);
    }
    TypeDoubt doubt =
        values.stream()
            .map(each -> each.type().doubt())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (!Comparisons.all(values, Kind::isText)) {
      TypeDoubt mixed = mixed(operands, mixing);
      doubt = doubt == null ? mixed : doubt.besideTyped();
      traits.add(ColumnTrait.CAPITALS);
    }
    return new Type(Kind.TEXT, traits, Digits.NONE, null, doubt);
  }

  private static Type temporal(List<Operand> operands, Set<ColumnTrait> traits) {
    boolean instants = DateTimes.needInstants(operands);
    boolean dates = operands.stream().allMatch(each -> each.kind() == Kind.DATE);
    List<Type> zoned =
        operands.stream()
            .filter(
                each -> instants ? each.type().zone() != null : dates || each.kind() != Kind.DATE)
            .map(Operand::type)
            .toList();
    Zone zone =
        zoned.stream().map(Type::zoneName).distinct().count() == 1
            ? zoned.stream().map(Type::zone).filter(Objects::nonNull).reduce(Zone::and).orElse(null)
            : null;
    Kind kind = instants ? Kind.INSTANT : dates ? Kind.DATE : Kind.TIMESTAMP;
    return new Type(kind, traits, Digits.NONE, zone, null);
  }

  private static TypeDoubt mixed(List<Operand> operands, Mixing mixing) {
    Operand typed =
        operands.stream().filter(each -> !each.kind().isText()).findFirst().orElseThrow();
    Operand other =
        operands.stream()
            .filter(each -> !typed.kind().agreesWith(each.kind()))
            .findFirst()
            .orElse(typed);
    String difference = typed.described() + ", and " + other.described();
    boolean text = operands.stream().anyMatch(each -> each.kind() == Kind.TEXT);
    if (mixing == Mixing.NEVER || (mixing == Mixing.WITH_TEXT && !text)) {
      TypeDoubt doubt = other.type().doubt();
      doubt = doubt == null ? null : doubt.besideTyped();
      throw other
          .problem("the types differ: " + difference)
          .withHint(
              (doubt == null ? "" : "it " + doubt.reason() + "\n" + doubt.hint() + "\n")
                  + "to keep both as they are, declare both text under types: on their reads")
          .withFixes(doubt == null ? List.of() : doubt.fixes())
          .exception();
    }
    return TypeDoubt.of(
        typed.kind().isTemporal() ? TypeDoubt.Cause.MOSTLY_DATES : TypeDoubt.Cause.MOSTLY_NUMBERS,
        "mixes types: " + difference,
        "say which it is under types: in a convert step");
  }

  private static Value converted(Value value, Type type) {
    if (value.kind() == Kind.EMPTY) {
      return Value.of(type, Value.BLANK.text());
    }
    Zone zone = value.type().zone();
    return switch (type.kind()) {
      case NUMBER, CODE ->
          new Value(type, value.text(), Arithmetic.widened(value, type.digits()), null);
      case TIMESTAMP ->
          value.kind() == Kind.DATE
              ? Value.of(type, DateTimes.timestampText(value))
              : new Value(type, value.text(), value.typed(), null);
      case INSTANT ->
          Value.of(
              type,
              zone == null || zone.name().equals(type.zoneName())
                  ? DateTimes.timestampText(value)
                  : LocalTimes.withOffset(
                      DateTimes.timestampText(value), LocalTimes.zoneOf(value, zone)));
      case EMPTY, TEXT -> Value.of(type, value.text());
      case BOOLEAN, DATE -> new Value(type, value.text(), value.typed(), null);
    };
  }
}
