package dev.tenon.spark.plan;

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
 * An as-of join, which Spark lacks: both sides are put on one time line, down which the latest
 * right row is carried. That is one sort, however busy a key is.
 */
final class AsOfJoins {
  private final StatementBuilder draft;
  private final FieldNames naming;
  private final Field time = new Field("time");
  private final Field isLeft = new Field("is left");
  private final Field packed = new Field("right row");

  AsOfJoins(StatementBuilder draft) {
    this.draft = draft;
    naming = draft.naming();
  }

  SparkRelation join(Plan.AsOf asOf, SparkRelation left, SparkRelation right, List<Field> wanted) {
    List<Field> keys = asOf.on().stream().map(pairing -> new Field("key")).toList();
    List<Field> fromLeft = wanted.stream().filter(left.fields()::contains).toList();
    List<Field> fromRight = wanted.stream().filter(right.fields()::contains).toList();
    if (fromRight.isEmpty()) {
      return draft.select("as of", wanted, Map.of(), left.name());
    }
    List<Field> fields =
        Stream.of(keys, List.of(time, isLeft, packed), fromLeft).flatMap(List::stream).toList();

    Map<Field, String> asking = new HashMap<>();
    Map<Field, String> answering = new HashMap<>();
    List<Expr> hopeless = new ArrayList<>(List.of(time.isBlank()));
    for (int part = 0; part < keys.size(); part++) {
      JoinCondition pairing = asOf.on().get(part);
      asking.put(keys.get(part), naming.sql(pairing.left()));
      answering.put(keys.get(part), naming.sql(pairing.right()));
      if (!pairing.blanksMatch()) {
        hopeless.add(keys.get(part).isBlank());
      }
    }
    asking.putAll(Map.of(time, naming.sql(asOf.leftTime()), isLeft, "true", packed, "NULL"));
    answering.putAll(Map.of(time, naming.sql(asOf.rightTime()), isLeft, "false"));
    answering.put(packed, "struct(" + naming.list(fromRight, ", ") + ")");
    fromLeft.forEach(field -> answering.put(field, "NULL"));
    SparkRelation both =
        draft.part(
            "both sides",
            fields,
            draft.select(fields, answering)
                + (StatementBuilder.LINE
                    + "FROM "
                    + right.name()
                    + StatementBuilder.LINE
                    + "UNION ALL"
                    + StatementBuilder.LINE)
                + draft.select(fields, asking)
                + (StatementBuilder.LINE + "FROM " + left.name()));
    Expr canMatch = Expr.any(hopeless).not();
    SparkRelation line =
        draft.select(
            "time line",
            fields,
            Map.of(),
            draft.gathered(both).name() + " WHERE " + naming.sql(isLeft.or(canMatch)));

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
    SparkRelation carried = new Windows(draft).add(line, Map.of(latest, carry));
    Map<Field, String> unpacked = new HashMap<>();
    for (Field field : fromRight) {
      unpacked.put(
          field,
          "CASE WHEN %s THEN %s.%s END"
              .formatted(naming.sql(time.isFilled()), naming.of(latest), naming.of(field)));
    }
    return draft.select("as of", wanted, unpacked, carried.name() + " WHERE " + naming.of(isLeft));
  }
}
