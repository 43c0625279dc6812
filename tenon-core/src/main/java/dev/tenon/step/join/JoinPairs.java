package dev.tenon.step.join;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Plan;
import dev.tenon.step.keys.FoldedKeys;
import dev.tenon.step.keys.KeyCounts;
import dev.tenon.step.keys.KeyedInput;
import java.util.ArrayList;
import java.util.List;

/**
 * The pairs of a join whose rows do not simply meet on equal keys.
 *
 * @param positions of the left's row and of the right's
 * @param leftOver for each input, the positions of rows whose partners all went to other rows
 * @param blank for each input, whether a row can match nothing, in terms of its keyed plan
 * @param missed why a row that is neither of those has no partner, with %s for the other input
 */
record JoinPairs(
    Plan plan, List<Field> positions, List<Positions> leftOver, List<Expr> blank, String missed) {

  /** Some rows of an input. */
  record Positions(Plan plan, Field position) {}

  /** Each key's first row with the other input's first, its second with the second, and so on. */
  static JoinPairs inTurn(KeyCounts keyCounts) {
    FoldedKeys keys = keyCounts.keys();
    List<Plan> turns = new ArrayList<>();
    List<List<Field>> meeting = new ArrayList<>();
    List<Field> positions = new ArrayList<>();
    List<Positions> leftOver = new ArrayList<>();
    for (int input = 0; input < 2; input++) {
      KeyedInput keyed = keys.input(input);
      List<Assignment> own = new ArrayList<>();
      keyed.keys().forEach(key -> own.add(Assignment.of("key", key)));
      own.add(Assignment.of("turn", Expr.rowNumber(keyed.keys(), keyed.ranking())));
      meeting.add(Assignment.fields(own));
      Assignment position = Assignment.of("position", keyed.position());
      Assignment others = Assignment.of("others", keyCounts.rows(1 - input));
      own.addAll(List.of(position, others));
      Plan numbered = keyCounts.rowsWhere(input, keyCounts.isMatched()).select(own);
      Field turn = meeting.get(input).get(keyed.keys().size());
      turns.add(numbered);
      positions.add(position.field());
      leftOver.add(
          new Positions(numbered.filter(Op.GREATER.of(turn, others.field())), position.field()));
    }
    return new JoinPairs(
        turns.get(0).innerJoin(turns.get(1), keys.matching(meeting.get(0), meeting.get(1))),
        positions,
        leftOver,
        keys.inputs().stream().map(keyed -> keys.isBlank(keyed.keys())).toList(),
        "no row of %s has its key");
  }
}
