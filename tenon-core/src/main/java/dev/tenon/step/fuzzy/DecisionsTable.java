package dev.tenon.step.fuzzy;

import dev.tenon.expr.Comparisons;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.match.fuzzy.FuzzyRoutine;
import dev.tenon.plan.JoinCondition;
import dev.tenon.plan.Plan;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.Select;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.step.Input;
import dev.tenon.step.Scope;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * A person's verdicts on pairs. Their file is read by a step that the parser adds, so freshness,
 * watching and the checks on outputs treat it as any other input.
 */
public final class DecisionsTable {
  static final String VERDICT = "verdict";
  static final List<String> SIDES = List.of("left_", "right_");

  /** After the name of a step, names the read of its decisions. */
  public static final String READ_SUFFIX = ".decisions";

  private static final List<String> ACCEPTS = List.of("accept", "yes", "y", "true");
  private static final List<String> REJECTS = List.of("reject", "no", "n", "false");

  private final Scope scope;
  private final Text file;
  private final Table table;
  private final TableColumn verdict;
  private final List<List<TableColumn>> sides;

  /** The names are those that follow {@code left_} and {@code right_}. */
  DecisionsTable(Scope scope, Text file, List<String> names) {
    this.scope = scope;
    this.file = file;
    Input input = scope.input(file.withValue(scope.name() + READ_SUFFIX)).apart();
    table = input.table();
    verdict = column(input, VERDICT);
    sides =
        SIDES.stream()
            .map(side -> names.stream().map(name -> column(input, side + name)).toList())
            .toList();
    Expr known = isAmong(ACCEPTS).or(isAmong(REJECTS));
    scope.guard(
        Select.of(
            table.plan().filter(verdict.field().isFilled().and(known.not())),
            List.of(table.place(), verdict.field()),
            table.order()),
        row ->
            file.problem(Wording.quoted(row.text(1)) + " (" + placeOf(row) + ") is not a verdict")
                .withHint("write accept or reject, or leave it blank"));
  }

  /** Whether a column of the file may hold a verdict or a row's value. */
  public static boolean isRead(String column) {
    String name = column.toLowerCase(Locale.ROOT);
    return name.contains(VERDICT) || name.startsWith("left") || name.startsWith("right");
  }

  private TableColumn column(Input input, String name) {
    String step = Wording.printable(scope.name());
    Problem missing =
        file.problem(Wording.printable(file.value()) + " has no column " + Wording.quoted(name))
            .withHint("write " + step + ".review to a file, and fill in its verdicts");
    return input.find(name).orElseThrow(missing::exception);
  }

  private Expr isAmong(List<String> words) {
    return Comparisons.loosely(verdict.value()).isAmong(words);
  }

  /** The row starts with a verdict's position. */
  private String placeOf(ResultRow row) {
    TableColumn.Origin origin = Objects.requireNonNull(verdict.origin());
    return origin.source().place(row.number(0), origin.column());
  }

  /** The two rows of each verdict, for a routine whose rows have so many exact keys. */
  List<Plan.Union.Branch> feed(int keys) {
    List<Plan.Union.Branch> branches = new ArrayList<>();
    for (List<TableColumn> side : sides) {
      List<Expr> row = new ArrayList<>();
      row.add(
          Op.IF.of(
              isAmong(ACCEPTS), Expr.whole(FuzzyRoutine.ACCEPT), Expr.whole(FuzzyRoutine.REJECT)));
      row.add(Op.PLUS.of(table.place(), table.place(), Expr.whole(branches.size())));
      side.forEach(column -> row.add(FuzzyOptions.cell(column)));
      row.addAll(Collections.nCopies(keys, Op.NULL.of()));
      branches.add(new Plan.Union.Branch(table.plan().filter(verdict.field().isFilled()), row));
    }
    return branches;
  }

  /** Stops at an accepted pair that could not be made; the id is that of its first row. */
  void refuse(Plan unmet, Field id) {
    List<JoinCondition> same = JoinCondition.of(Op.PLUS.of(table.place(), table.place()), id);
    Plan rows = table.plan().join(Plan.Join.How.SEMI, unmet, same);
    List<Expr> shown = new ArrayList<>(List.of(table.place()));
    sides.forEach(
        side -> shown.add(Expr.firstFilled(side.stream().<Expr>map(TableColumn::field).toList())));
    scope.guard(Select.of(rows, shown, table.order()).unlessEmpty(unmet), this::cannotBeMet);
  }

  private Problem cannotBeMet(ResultRow row) {
    return file.problem(
            "%s and %s are accepted (%s), but another verdict or an equal key rules that pair out"
                .formatted(Wording.quoted(row.text(1)), Wording.quoted(row.text(2)), placeOf(row)))
        .withHint("look for the other verdicts on these two rows, and change or clear one");
  }
}
