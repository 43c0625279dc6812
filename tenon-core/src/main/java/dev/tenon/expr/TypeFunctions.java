package dev.tenon.expr;

import static dev.tenon.expr.FunctionDefinition.Topic.TYPES;

import dev.tenon.value.DatePattern;
import dev.tenon.value.DeclaredType;
import dev.tenon.value.Kind;
import dev.tenon.value.SerialDates;
import dev.tenon.value.Type;
import dev.tenon.value.TypeDoubt;
import java.util.List;

/** Conversions. A value that does not fit stops the run, rather than turning blank unseen. */
final class TypeFunctions {
  private TypeFunctions() {}

  static List<FunctionDefinition> all() {
    return List.of(
        TYPES.define(
            "toText(x)",
            "As it would be written.",
            "toText(1.10) = '1.10' -> true",
            call -> Conversions.toText(call.get(0).value())),
        TYPES.define(
            "toNumber(text)",
            "The number, from text with a decimal point, in the spellings that a column declared a"
                + " `number` takes. Other text stops the run, as do `1.5k` and `5 DR`, which need `suffixes` on the read.",
            "toNumber('($1,200.50)') -> -1200.5",
            call -> toNumber(call.get(0))),
        TYPES.define(
            "toDate(text, format?)",
            "The date, by a format as for `formatDate`; a timestamp if the format has hours."
                + " Other text stops the run. Of a timestamp, its day.",
            "toDate('01/02/24', 'dd/MM/yy') -> 2024-02-01",
            TypeFunctions::toDate));
  }

  private static Value toNumber(Operand text) {
    TypeDoubt doubt = text.type().doubt();
    boolean dressed = doubt != null && doubt.cause() == TypeDoubt.Cause.DRESSED_NUMBERS;
    return Conversions.orStop(
        Conversions.to(DeclaredType.NUMBER, text),
        text,
        dressed
            ? "a number (a sign or magnitude in words needs suffixes: and types: on the read)"
            : "a number");
  }

  private static Value fromSerial(Expr text) {
    Expr days =
        Op.REGEX_REPLACE
            .of(text, Expr.text("[.,][0-9]*$"), Expr.text(""))
            .onlyIf(Op.MATCHES.of(text, Expr.text(SerialDates.SHAPE)))
            .cast(StorageType.SMALL_WHOLE);
    Expr zero = Expr.text(SerialDates.DAY_ZERO.toString()).cast(StorageType.DATE);
    Expr day = Op.ADD_DAYS.of(zero, days.onlyIf(days.exceeds(SerialDates.FIRST_DAY - 1)));
    return Value.computed(Type.of(Kind.DATE), Conversions.inYears(day).cast(StorageType.DATE));
  }

  private static Value toDate(Arguments call) {
    Operand text = call.get(0);
    boolean serial = call.has(1) && SerialDates.isFormat(call.constant(1));
    if (serial && !text.kind().isTemporal()) {
      return Conversions.orStop(
          fromSerial(Op.TIDY.of(call.text(0))), text, "a date's serial number");
    }
    DatePattern pattern = call.has(1) && !serial ? DateFunctions.pattern(call, false) : null;
    if (text.kind().isTemporal() && text.value().constant() == null) {
      // The reader has recognised the spelling already.
      return pattern != null && pattern.hasTime()
          ? text.value()
          : DateTimes.dateOf(text.value(), DateTimes.clock(text.value()).cast(StorageType.DATE));
    }
    if (pattern == null) {
      return Conversions.orStop(Conversions.to(DeclaredType.DATE, text), text, "a date");
    }
    Expr read = Op.PARSE_TIME.of(Op.TIDY.of(call.text(0)), Expr.text(call.constant(1)));
    Expr moment = Conversions.inYears(read);
    Value date =
        pattern.hasTime()
            ? Value.computed(Type.of(Kind.TIMESTAMP), moment.cast(StorageType.TIMESTAMP))
            : Value.computed(Type.of(Kind.DATE), moment.cast(StorageType.DATE));
    return Conversions.orStop(date, text, "a date like " + call.constant(1));
  }
}
