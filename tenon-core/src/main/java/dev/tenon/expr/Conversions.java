package dev.tenon.expr;

import dev.tenon.value.ColumnTrait;
import dev.tenon.value.DeclaredType;
import dev.tenon.value.Digits;
import dev.tenon.value.Kind;
import dev.tenon.value.Type;
import dev.tenon.value.TypeDoubt;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Reads values as another type. A value that does not fit becomes blank, for the caller to catch.
 */
public final class Conversions {
  /**
   * The slash spellings are absent: one value cannot show whether the day or the month is first.
   */
  private static final List<String> DATE_FORMATS =
      List.of(
          "yyyy-MM-dd",
          "yyyy/MM/dd",
          "dd.MM.yyyy",
          "dd MMM yyyy",
          "dd MMMM yyyy",
          "MMM dd, yyyy",
          "MMMM dd, yyyy");

  private static final List<String> TIME_FORMATS =
      List.of(
          "",
          " HH:mm:ss",
          " HH:mm",
          " HH:mm:ss.SSSSSS",
          "'T'HH:mm:ss",
          "'T'HH:mm",
          "'T'HH:mm:ss.SSSSSS");

  /** The widest that {@link Op#PARSE_NUMBER} is trusted with. */
  private static final Digits PARSED = new Digits(140, 140);

  private Conversions() {}

  public static Value to(DeclaredType wanted, Operand operand) {
    Value value = operand.value();
    if (wanted == DeclaredType.TEXT) {
      return toText(value);
    }
    if (value.kind() == Kind.EMPTY) {
      return value;
    }
    TypeDoubt doubt = value.type().doubt();
    if (doubt != null && doubt.cause() == TypeDoubt.Cause.READS_TWO_WAYS) {
      operand.certain();
    }
    return switch (wanted) {
      case NUMBER -> toNumber(value);
      case BOOLEAN -> toBoolean(value);
      default -> toMoment(value, wanted == DeclaredType.DATE);
    };
  }

  static Value toText(Value value) {
    if (value.kind() == Kind.EMPTY) {
      return value;
    }
    Type type = new Type(Kind.TEXT, value.type().traits(), Digits.NONE, null, null);
    return Value.of(value.kind().isText() ? type : type.with(ColumnTrait.CAPITALS), value.text());
  }

  private static Value toNumber(Value value) {
    return switch (value.kind()) {
      case NUMBER ->
          new Value(
              value.type().without(ColumnTrait.UNDECLARED), value.text(), value.typed(), null);
      case CODE -> Value.computed(Type.computed(value.type().digits()), value.typed());
      default ->
          Value.of(
              Type.computed(PARSED).with(ColumnTrait.ODD_DIGITS), Op.PARSE_NUMBER.of(value.text()));
    };
  }

  private static Value toBoolean(Value value) {
    Expr word = Op.LOWER.of(Op.TIDY.of(value.text()));
    Expr yes = Op.IN.of(word, Expr.text("true"), Expr.text("yes"), Expr.text("1"));
    Expr no = Op.IN.of(word, Expr.text("false"), Expr.text("no"), Expr.text("0"));
    return Value.test(yes.onlyIf(yes.or(no)));
  }

  private static Value toMoment(Value value, boolean date) {
    if (value.kind().isTemporal() && date == (value.kind() == Kind.DATE)) {
      return value;
    }
    Expr clock = value.kind().isTemporal() ? DateTimes.clock(value) : parsed(value.text());
    Type type =
        new Type(
                date ? Kind.DATE : Kind.TIMESTAMP, Set.of(), Digits.NONE, value.type().zone(), null)
            .withUnsurveyedZone();
    Expr day = clock.cast(StorageType.DATE);
    return Value.computed(
        type, date ? day.onlyIf(Op.EQUAL.of(day, clock)) : clock.cast(StorageType.TIMESTAMP));
  }

  private static Expr parsed(Expr text) {
    List<Expr> arguments = new ArrayList<>(List.of(Op.TIDY.of(text)));
    for (String time : TIME_FORMATS) {
      DATE_FORMATS.stream()
          .filter(date -> !time.startsWith("'T'") || date.equals(DATE_FORMATS.get(0)))
          .forEach(date -> arguments.add(Expr.text(date + time)));
    }
    return inYears(Op.PARSE_TIME.of(arguments));
  }

  /** A year such as 0024 is more likely a slip than meant. */
  static Expr inYears(Expr moment) {
    return Op.IN_YEARS.of(moment, Expr.whole(1000));
  }

  /** Stops the run at a value that did not fit. */
  static Value orStop(Value converted, Operand original, String wanted) {
    Expr message = original.stopMessage("is not " + wanted + ":");
    return Value.computed(
        converted.type().without(ColumnTrait.ODD_DIGITS).without(ColumnTrait.EXPONENT),
        Op.OR_STOP.of(converted.typed(), original.value().cell(), message));
  }
}
