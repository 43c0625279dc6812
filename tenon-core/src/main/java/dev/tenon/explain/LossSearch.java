package dev.tenon.explain;

import dev.tenon.explain.RowTracer.Hop;
import dev.tenon.explain.RowTracer.Passage;
import dev.tenon.explain.RowTracer.RowId;
import dev.tenon.explain.RowTracer.Stage;
import dev.tenon.expr.CompiledExpression.Role;
import dev.tenon.ledger.Explanation;
import dev.tenon.plan.Table;
import dev.tenon.yaml.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks upstream for rows with some values, and follows them down to where they end. */
final class LossSearch {
  private final RowTracer rowTracer;
  private final CellTracer cellTracer;
  private final Set<Explanation.Loss> losses = new LinkedHashSet<>();
  private final Set<String> opaque = new LinkedHashSet<>();
  private final Set<String> namesSeen = new LinkedHashSet<>();
  private final Map<List<Object>, Set<RowId>> searched = new HashMap<>();
  private boolean more;

  LossSearch(RowTracer rowTracer, CellTracer cellTracer) {
    this.rowTracer = rowTracer;
    this.cellTracer = cellTracer;
  }

  List<Explanation.Loss> losses() {
    return List.copyOf(losses);
  }

  List<String> opaque() {
    return List.copyOf(opaque);
  }

  /** The columns of all the tables that were searched. */
  List<String> namesSeen() {
    return List.copyOf(namesSeen);
  }

  boolean more() {
    return more;
  }

  /** The rows of a table that has no such row, into which such rows went. */
  Set<RowId> search(String name, List<SoughtValue> conditions) {
    Set<RowId> known = searched.get(List.of(name, conditions));
    if (known != null) {
      return known;
    }
    Stage stage = rowTracer.stage(name);
    // A step that leaves no links, such as a query, cannot be followed.
    if (stage.step().source().isEmpty() && stage.step().lineage().links().isEmpty()) {
      opaque.add(stage.name());
      stage.step().lowered().inputs().forEach(input -> searchBeforeQuery(input.step(), conditions));
    }
    Set<RowId> alive = new LinkedHashSet<>();
    for (Hop hop : stage.hops()) {
      namesSeen.addAll(hop.link().input().table().names().all());
      List<SoughtValue> upstream =
          conditions.stream()
              .flatMap(condition -> upstream(stage, hop, condition).stream())
              .toList();
      if (!upstream.isEmpty()) {
        follow(stage, hop, upstream, alive);
      }
    }
    searched.put(List.of(name, conditions), alive);
    return alive;
  }

  /** What a query does to a row is unknown, but not which rows never reached it. */
  private void searchBeforeQuery(String name, List<SoughtValue> conditions) {
    Table table = rowTracer.stage(name).table();
    namesSeen.addAll(table.names().all());
    search(
        name,
        conditions.stream()
            .map(each -> new SoughtValue(each.name(), each.value(), List.of()).in(table))
            .toList());
  }

  private static Optional<SoughtValue> upstream(Stage stage, Hop hop, SoughtValue condition) {
    List<Integer> columns =
        condition.columns().stream()
            .flatMap(column -> stage.derivation(column).readings().stream())
            .filter(reading -> reading.role() != Role.OPERAND)
            .map(reading -> hop.indexOf(reading.column()))
            .filter(index -> index >= 0)
            .distinct()
            .toList();
    SoughtValue moved =
        new SoughtValue(condition.name(), condition.value(), columns)
            .in(hop.link().input().table());
    return Optional.of(moved)
        .filter(each -> !each.columns().isEmpty() || condition.columns().isEmpty());
  }

  private void follow(Stage stage, Hop hop, List<SoughtValue> conditions, Set<RowId> alive) {
    List<Passage> rows = List.of();
    if (conditions.stream().noneMatch(condition -> condition.columns().isEmpty())) {
      Span span = stage.step().name().span();
      rows = rowTracer.passages(hop, SoughtValue.testAll(conditions, hop.columns(), false, span));
    }
    if (rows.isEmpty()) {
      Set<RowId> earlier = search(hop.link().input().step(), conditions);
      rows =
          earlier.isEmpty()
              ? rows
              : rowTracer.passages(hop, RowTracer.isAny(hop.link().input().identity(), earlier));
    }
    more |= rows.size() > RowTracer.MOST_ROWS;
    Set<RowId> settled = new HashSet<>();
    for (Passage row : rows.subList(0, Math.min(RowTracer.MOST_ROWS, rows.size()))) {
      // Those that were used come first.
      boolean isNew = settled.add(row.from());
      if (row.reason().isEmpty()) {
        alive.add(row.to());
      } else if (isNew) {
        losses.add(loss(stage, hop, row, conditions));
      }
    }
  }

  private Explanation.Loss loss(Stage stage, Hop hop, Passage row, List<SoughtValue> conditions) {
    Map<String, String> values = new LinkedHashMap<>();
    hop.link()
        .reasonColumns()
        .forEach(column -> values.put(column.name(), row.cells().get(hop.indexOf(column.field()))));
    // The cell that was asked about or, if that was computed, any other of the row.
    Stream<Integer> columns =
        Stream.concat(
            conditions.stream().flatMap(each -> each.columns().stream()),
            IntStream.range(0, hop.columns().size()).boxed());
    Stage source = rowTracer.source(hop);
    String place =
        columns
            .map(
                column ->
                    cellTracer.of(source, row.from(), column, row.cells().get(column)).place())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return new Explanation.Loss(
        stage.name(),
        stage.step().step().kind(),
        hop.link().input().name(),
        row.tieAfter(row.reason()),
        row.tie().isEmpty() ? values : Map.of(),
        place);
  }
}
