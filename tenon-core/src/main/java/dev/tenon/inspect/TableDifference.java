package dev.tenon.inspect;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.expr.StorageType;
import dev.tenon.expr.Value;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Count;
import dev.tenon.plan.CountQuery;
import dev.tenon.plan.JoinCondition;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Source;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import dev.tenon.step.ColumnAlignment;
import dev.tenon.value.Names;
import dev.tenon.value.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How two tables differ, with one row for each cell that was added, removed or changed. Keys and
 * cells are compared as written, and rows that share a key pair up in order.
 */
public record TableDifference(Table cells, Count added, Count removed, Count changed) {

  /**
   * Compares two versions.
   *
   * @param key none to compare whole rows, which are then known by their numbers
   */
  public static TableDifference of(Source earlier, Source later, List<String> key) {
    Table before = Table.scan("before", earlier);
    Table after = Table.scan("after", later);
    ColumnAlignment lineUp = new ColumnAlignment(List.of(before.columns(), after.columns()));
    List<Integer> all = IntStream.range(0, lineUp.names().size()).boxed().toList();
    List<Integer> keys = Problems.each(key, name -> shared(lineUp, name));
    List<Integer> others = all.stream().filter(column -> !keys.contains(column)).toList();
    List<Integer> paired = keys.isEmpty() ? all : keys;
    Plan pairs = pairs(before, cells(lineUp, 0, paired), after, cells(lineUp, 1, paired));

    // A first cell of no column stands for a row that came or went with nothing but its key.
    List<Expr> was = withBlankFirst(cells(lineUp, 0, others));
    List<Expr> now = withBlankFirst(cells(lineUp, 1, others));
    Expr differs =
        Expr.any(
            IntStream.range(0, was.size())
                .mapToObj(at -> Op.DIFFERENT.of(was.get(at), now.get(at)))
                .toList());
    Expr isAdded = before.place().isBlank();
    Expr isRemoved = after.place().isBlank();
    Field index = new Field("column");
    Field old = new Field("before");
    Expr value = nth(index, now);
    Plan cells =
        new Plan.Unpivot(pairs.filter(isAdded.or(isRemoved).or(differs)), was, index, old)
            .filter(Op.DIFFERENT.of(old, value).or(index.is(1).and(differs.not())));

    ColumnList columns = new ColumnList();
    Expr change =
        Op.IF.of(
            isAdded,
            Expr.text("added"),
            Op.IF.of(isRemoved, Expr.text("removed"), Expr.text("changed")));
    keys.forEach(column -> columns.reserve(lineUp.names().get(column)));
    add(columns, "change", change);
    if (keys.isEmpty()) {
      Expr row = Op.PLUS.of(Op.COALESCE.of(after.place(), before.place()), Expr.whole(1));
      add(columns, "row", row.cast(StorageType.TEXT));
    }
    for (int column : keys) {
      Expr spelling = Op.COALESCE.of(cell(lineUp, 1, column), cell(lineUp, 0, column));
      columns.add(lineUp.names().get(column), Value.of(Type.anyText(), spelling));
    }
    add(
        columns,
        "column",
        nth(
            index,
            withBlankFirst(others.stream().map(lineUp.names()::get).map(Expr::text).toList())));
    add(columns, "before", old);
    add(columns, "after", value);
    List<Field> order = List.of(before.place(), after.place(), index);
    CountQuery tally = new CountQuery(pairs);
    return new TableDifference(
        Table.sortedBy(
            Order.byAll(order), columns.over(cells), columns.columns(), order, Count.rowsOf(cells)),
        tally.count(isAdded),
        tally.count(isRemoved),
        tally.count(isAdded.or(isRemoved).not().and(differs)));
  }

  private static Plan pairs(Table before, List<Expr> oldKey, Table after, List<Expr> newKey) {
    Assignment oldTurn = Assignment.of("turn", Expr.rowNumber(oldKey, before.order()));
    Assignment newTurn = Assignment.of("turn", Expr.rowNumber(newKey, after.order()));
    List<JoinCondition> on = new ArrayList<>(JoinCondition.of(oldTurn.field(), newTurn.field()));
    for (int part = 0; part < oldKey.size(); part++) {
      on.add(new JoinCondition(oldKey.get(part), newKey.get(part), true));
    }
    return before.plan().with(oldTurn).join(Plan.Join.How.FULL, after.plan().with(newTurn), on);
  }

  private static int shared(ColumnAlignment lineUp, String name) {
    List<Integer> found = new Names(lineUp.names()).find(name);
    if (found.size() != 1 || lineUp.members(found.get(0)).size() < 2) {
      throw Problem.of("the key " + Wording.quoted(name) + " is not a column of both versions")
          .exception(Suggestions.hint(name, lineUp.names(), "columns"));
    }
    return found.get(0);
  }

  private static List<Expr> cells(ColumnAlignment lineUp, int table, List<Integer> columns) {
    return columns.stream().map(column -> cell(lineUp, table, column)).toList();
  }

  private static Expr cell(ColumnAlignment lineUp, int table, int column) {
    TableColumn own = lineUp.members(column).get(table);
    return own == null ? Expr.blank(StorageType.TEXT) : own.field();
  }

  private static List<Expr> withBlankFirst(List<Expr> values) {
    return Stream.concat(Stream.of(Expr.blank(StorageType.TEXT)), values.stream()).toList();
  }

  private static Expr nth(Field index, List<Expr> values) {
    return Op.NTH.of(Stream.concat(Stream.of(index), values.stream()).toList());
  }

  private static void add(ColumnList columns, String name, Expr text) {
    columns.add(Names.unused(name, columns::has), Value.of(Type.anyText(), text));
  }
}
