package dev.tenon.spark.plan;

import static dev.tenon.spark.plan.StatementBuilder.LINE;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.WindowFrame;
import dev.tenon.plan.JoinCondition;
import dev.tenon.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Writes an as-of join, which Spark lacks. Both sides are sorted together by key and time, and the
 * latest right row is carried down to each left row. That takes one sort, however many rows a key
 * has.
 *
 * <pre>
 * time      1    2    3    5    5
 * row       R1   L    L    R2   L      (at equal times, the right row comes first)
 * carried        R1   R1        R2
 * </pre>
 */
final class AsOfJoins {
  private final StatementBuilder builder;
  private final FieldNames fieldNames;
  private final Field time = new Field("time");
  private final Field isLeft = new Field("is left");
  private final Field packed = new Field("right row");

  AsOfJoins(StatementBuilder builder) {
    this.builder = builder;
    fieldNames = builder.fieldNames();
  }

  SparkRelation join(Plan.AsOf asOf, SparkRelation left, SparkRelation right, List<Field> wanted) {
    List<Field> keys = asOf.on().stream().map(pairing -> new Field("key")).toList();
    List<Field> fromLeft = wanted.stream().filter(left.fields()::contains).toList();
    List<Field> fromRight = wanted.stream().filter(right.fields()::contains).toList();
    if (fromRight.isEmpty()) {
      return builder.select("as of", wanted, Map.of(), left.name());
    }
    List<Field> fields =
        Stream.of(keys, List.of(time, isLeft, packed), fromLeft).flatMap(List::stream).toList();

    Map<Field, String> leftValues = new HashMap<>();
    Map<Field, String> rightValues = new HashMap<>();
    List<Expr> unmatchable = new ArrayList<>(List.of(time.isBlank()));
    for (int part = 0; part < keys.size(); part++) {
      JoinCondition pairing = asOf.on().get(part);
      leftValues.put(keys.get(part), fieldNames.sql(pairing.left()));
      rightValues.put(keys.get(part), fieldNames.sql(pairing.right()));
      if (!pairing.blanksMatch()) {
        unmatchable.add(keys.get(part).isBlank());
      }
    }
    leftValues.putAll(
        Map.of(time, fieldNames.sql(asOf.leftTime()), isLeft, "true", packed, "NULL"));
    rightValues.putAll(Map.of(time, fieldNames.sql(asOf.rightTime()), isLeft, "false"));
    rightValues.put(packed, "struct(" + fieldNames.list(fromRight, ", ") + ")");
    fromLeft.forEach(field -> rightValues.put(field, "NULL"));
    SparkRelation both =
        builder.part(
            "both sides",
            fields,
            String.join(
                LINE,
                builder.select(fields, rightValues),
                "FROM " + right.name(),
                "UNION ALL",
                builder.select(fields, leftValues),
                "FROM " + left.name()));
    Expr canMatch = Expr.any(unmatchable).not();
    SparkRelation timeline =
        builder.select(
            "time line",
            fields,
            Map.of(),
            builder.gathered(both).name() + " WHERE " + fieldNames.sql(isLeft.or(canMatch)));

    List<Expr> partition = new ArrayList<>(keys);
    if (!keys.isEmpty()) {
      // Else all the rows with a blank key would go to one task.
      partition.add(time.onlyIf(canMatch.not()));
    }
    Field latest = new Field("latest");
    Expr.Over carry =
        new Expr.Over(
            Op.LAST_FILLED.of(packed),
            partition,
            Order.byAll(List.of(time, isLeft)),
            WindowFrame.SO_FAR);
    SparkRelation carried = new Windows(builder).add(timeline, Map.of(latest, carry));
    Map<Field, String> unpacked = new HashMap<>();
    for (Field field : fromRight) {
      unpacked.put(
          field,
          "CASE WHEN %s THEN %s.%s END"
              .formatted(
                  fieldNames.sql(time.isFilled()), fieldNames.of(latest), fieldNames.of(field)));
    }
    return builder.select(
        "as of", wanted, unpacked, carried.name() + " WHERE " + fieldNames.of(isLeft));
  }
}
