package dev.tenon.explain;

import dev.tenon.engine.batch.QueryBatch;
import dev.tenon.expr.Comparisons;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Order;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Plan;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.Select;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.value.Kind;
import dev.tenon.value.Names;
import dev.tenon.value.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Estimates, for each pair of a left and a right column, how many of their values they share. */
final class ColumnOverlaps {
  private static final int MOST_COLUMNS = 60;
  private static final int SAMPLE_ROWS = 20_000;

  /**
   * Two columns.
   *
   * @param share their overlap, from 0 to 1
   * @param uniqueness 1 if no shared value repeats on both sides
   */
  record Overlap(TableColumn left, TableColumn right, double share, double uniqueness) {

    boolean sharesColumnWith(Overlap other) {
      return left.equals(other.left) || right.equals(other.right);
    }

    boolean sameName() {
      return Names.fold(left.name()).equals(Names.fold(right.name()));
    }
  }

  /** One row for each value of each column. */
  private record Values(
      List<TableColumn> columns, Plan plan, Field column, Field value, Field rows, Select totals) {}

  private ColumnOverlaps() {}

  /** The larger table is sampled. Best first, where names break near ties. */
  static List<Overlap> of(
      Table left, Table right, long leftRows, long rightRows, QueryBatch batch) {
    // An odd stride falls in step with fewer patterns in the rows.
    long stride = Math.max(leftRows, rightRows) / SAMPLE_ROWS | 1;
    long leftStride = leftRows > rightRows ? stride : 1;
    long rightStride = leftRows > rightRows ? 1 : stride;
    Values one = values(left.apart(), leftStride, batch);
    Values other = values(right.apart(), rightStride, batch);
    if (one.columns().isEmpty() || other.columns().isEmpty()) {
      return List.of();
    }
    List<Assignment> pair =
        List.of(Assignment.of("left", one.column()), Assignment.of("right", other.column()));
    List<Assignment> shared =
        List.of(
            Assignment.of("left rows", Op.SUM.of(one.rows())),
            Assignment.of("right rows", Op.SUM.of(other.rows())),
            Assignment.of("pairs", Op.SUM.of(Op.TIMES.of(one.rows(), other.rows()))));
    Plan pairs =
        new Plan.Aggregate(
            one.plan().innerJoin(other.plan(), one.value(), other.value()), pair, shared);
    Select select =
        batch.expect(Select.of(pairs, pairs.fields(), Order.byAll(Assignment.fields(pair))));
    Map<Long, Long> oneTotals = totals(batch.rows(one.totals()));
    Map<Long, Long> otherTotals = totals(batch.rows(other.totals()));
    List<Overlap> overlaps = new ArrayList<>();
    for (ResultRow row : batch.rows(select)) {
      TableColumn a = one.columns().get((int) row.number(0) - 1);
      TableColumn b = other.columns().get((int) row.number(1) - 1);
      double ofLeft = share(row.number(2), oneTotals.getOrDefault(row.number(0), 1L), rightStride);
      double ofRight =
          share(row.number(3), otherTotals.getOrDefault(row.number(1), 1L), leftStride);
      double uniqueness = (double) Math.max(row.number(2), row.number(3)) / row.number(4);
      if (a.type().kind().isTemporal() == b.type().kind().isTemporal()) {
        overlaps.add(new Overlap(a, b, overlap(ofLeft, ofRight), uniqueness));
      }
    }
    overlaps.sort(
        Comparator.<Overlap>comparingDouble(overlap -> -Math.rint(10 * overlap.share()))
            .thenComparing(overlap -> !overlap.sameName())
            .thenComparingDouble(overlap -> -overlap.share()));
    return overlaps;
  }

  /** A table may use few of a reference's keys, so the side that is better covered counts most. */
  static double overlap(double ofLeft, double ofRight) {
    return Math.pow(Math.max(ofLeft, ofRight), 0.75) * Math.pow(Math.min(ofLeft, ofRight), 0.25);
  }

  /** A sample of the other table meets only a part of this one's rows. */
  private static double share(long met, long rows, long otherStride) {
    return Math.min(1, (double) met / (otherStride == 1 ? rows : Math.min(rows, SAMPLE_ROWS)));
  }

  private static Map<Long, Long> totals(List<ResultRow> rows) {
    return rows.stream().collect(Collectors.toMap(row -> row.number(0), row -> row.number(1)));
  }

  private static Values values(Table table, long stride, QueryBatch batch) {
    List<TableColumn> columns =
        table.columns().stream().filter(ColumnOverlaps::mayBeKey).limit(MOST_COLUMNS).toList();
    Field index = new Field("column");
    Field cell = new Field("cell");
    Plan sample = table.plan().filter(Op.REMAINDER.of(table.place(), Expr.whole(stride)).is(0));
    Plan cells =
        new Plan.Unpivot(sample, columns.stream().map(ColumnOverlaps::folded).toList(), index, cell)
            .filter(cell.isFilled());
    Assignment column = Assignment.of("column", index);
    Assignment value = Assignment.of("value", cell);
    Assignment rows = Assignment.of("rows", Op.COUNT_ROWS.of());
    Plan values = new Plan.Aggregate(cells, List.of(column, value), List.of(rows));
    Plan totals =
        new Plan.Aggregate(
            values,
            List.of(Assignment.of("column", column.field())),
            List.of(Assignment.of("rows", Op.SUM.of(rows.field()))));
    Select counted = batch.expect(Select.of(totals, totals.fields(), List.of()));
    return new Values(columns, values, column.field(), value.field(), rows.field(), counted);
  }

  private static boolean mayBeKey(TableColumn column) {
    Type type = column.type();
    return type.kind() != Kind.EMPTY
        && type.kind() != Kind.BOOLEAN
        && (type.doubt() == null || !type.doubt().barsKeys());
  }

  private static Expr folded(TableColumn column) {
    return column.type().kind().isTemporal()
        ? Op.REPLACE.of(column.field(), Expr.text(" 00:00:00"), Expr.text(""))
        : Comparisons.loosely(column.value());
  }
}
