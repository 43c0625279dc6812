package dev.tenon.expr;

import dev.tenon.value.ColumnTrait;
import dev.tenon.value.Digits;
import dev.tenon.value.Kind;
import dev.tenon.value.Type;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values as a user's own SQL takes and gives them. */
public final class EngineValues {
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");
  private static final Map<String, Integer> WHOLE_DIGITS =
      Map.of(
          "TINYINT", 3, "SMALLINT", 5, "INTEGER", 10, "BIGINT", 20, "HUGEINT", 39, "BIGNUM", 1000);

  /** The whole digits left for a number that may need more than 38 in all. */
  private static final int USUAL_WHOLE = 20;

  /**
   * The engine lets products of narrow decimals overflow, and rounds what shares a column or a
   * COALESCE with the widest.
   */
  private static final int ROOMY = 28;

  private EngineValues() {}

  /** A cast to the engine's own type; a bare NULL, which fits any, for a column with no values. */
  public static Expr toEngine(Value value) {
    return switch (value.kind()) {
      case EMPTY -> Op.NULL.of();
      case TEXT, CODE -> value.text().cast(StorageType.TEXT);
      case NUMBER -> value.typed().cast(storage(value.type()));
      case BOOLEAN, DATE, TIMESTAMP -> value.typed();
      case INSTANT -> value.typed().cast(StorageType.INSTANT);
    };
  }

  private static StorageType storage(Type number) {
    Digits digits = number.digits();
    if (digits.fixed()) {
      int precision = Math.max(ROOMY, Math.max(1, digits.whole()) + digits.fraction());
      return StorageType.of(digits).equals(StorageType.WHOLE)
          ? StorageType.WHOLE
          : StorageType.decimal(precision, digits.fraction());
    }
    if (number.has(ColumnTrait.EXPONENT)) {
      return StorageType.DOUBLE;
    }
    int fraction = Math.min(digits.fraction(), Digits.MOST - Math.min(digits.whole(), USUAL_WHOLE));
    return StorageType.decimal(Digits.MOST, fraction);
  }

  public static Value fromEngine(StorageType storage, Expr value) {
    String type = storage.name();
    Matcher decimal = DECIMAL.matcher(type);
    Integer whole = WHOLE_DIGITS.get(type.startsWith("U") ? type.substring(1) : type);
    if (decimal.matches()) {
      int scale = Integer.parseInt(decimal.group(2));
      Digits digits = new Digits(Integer.parseInt(decimal.group(1)) - scale, scale);
      return digits.fixed()
          ? Value.computed(Type.computed(digits), value.cast(StorageType.of(digits)))
          : Value.of(Type.computed(digits), Op.SHORTEST.of(value.cast(StorageType.TEXT)));
    }
    if (whole != null) {
      return Value.of(Type.computed(new Digits(whole, 0)), value.cast(StorageType.TEXT));
    }
    return switch (type) {
      case "\"NULL\"" -> Value.BLANK;
      case "FLOAT" -> approximate(value.cast(StorageType.TEXT).cast(StorageType.DOUBLE));
      case "DOUBLE" -> approximate(value);
      case "BOOLEAN" -> Value.test(value);
      case "DATE" -> Value.computed(Type.of(Kind.DATE), value);
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" ->
          Value.of(Type.of(Kind.TIMESTAMP, ColumnTrait.BLANKS), value.cast(StorageType.TEXT));
      case "TIMESTAMP WITH TIME ZONE" ->
          Value.computed(Type.of(Kind.INSTANT), value.cast(StorageType.TIMESTAMP));
      default -> Value.anyText(value.cast(StorageType.TEXT));
    };
  }

  /** To 15 significant digits; blank for what is not a number. */
  private static Value approximate(Expr number) {
    Expr text = Op.SHORTEST.of(Op.DOUBLE_TEXT.of(number).onlyIf(Op.IS_FINITE.of(number)));
    return Value.of(Type.computed(new Digits(309, 340)).with(ColumnTrait.EXPONENT), text);
  }
}
