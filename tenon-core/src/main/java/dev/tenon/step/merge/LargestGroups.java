package dev.tenon.step.merge;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Order;
import dev.tenon.plan.Plan;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.Select;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Wording;
import dev.tenon.step.Scope;
import dev.tenon.step.keys.KeyCounts;
import dev.tenon.step.keys.KeyRules;
import dev.tenon.step.keys.RowClusters;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * The summary's line about a {@link RowClusters}, since a wrong link shows first as a large group.
 */
final class LargestGroups {
  private static final long SHOWN = 3;

  private LargestGroups() {}

  /** Each is named by the first key of its leading row that is not ignored. */
  static void remark(Scope scope, KeyCounts keyCounts, Expr wanted, List<Text> ignore) {
    boolean exact = keyCounts.keys().rules().match() == KeyRules.Match.EXACT;
    Plan groups = keyCounts.plan().filter(wanted.and(keyCounts.isShared()));
    List<Expr> names = new ArrayList<>();
    for (int input = 0; input < keyCounts.keys().inputs().size(); input++) {
      groups = keyCounts.withLead(groups, input);
      for (TableColumn key : keyCounts.keys().input(input).columns()) {
        names.add(key.field().onlyIf(AlternativeKey.isAmong(key, ignore, exact).not()));
      }
    }
    List<Order> order = new ArrayList<>(List.of(new Order(keyCounts.allRows(), true)));
    order.addAll(keyCounts.keys().order(keyCounts.keyFields()));
    Select largest =
        Select.of(groups, List.of(keyCounts.allRows(), Expr.firstFilled(names)), order);
    scope.effects().remark(largest.limitedTo(SHOWN), LargestGroups::lines);
  }

  private static List<String> lines(List<ResultRow> groups) {
    StringJoiner listed = new StringJoiner(", ");
    for (ResultRow row : groups) {
      listed.add(Wording.count(row.number(0), "row") + " linked to " + Wording.quoted(row.text(1)));
    }
    return groups.isEmpty()
        ? List.of()
        : List.of((groups.size() == 1 ? "largest group: " : "largest groups: ") + listed);
  }
}
