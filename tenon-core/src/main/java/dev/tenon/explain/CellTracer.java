package dev.tenon.explain;

import dev.tenon.explain.RowTracer.Hop;
import dev.tenon.explain.RowTracer.Passage;
import dev.tenon.explain.RowTracer.RowId;
import dev.tenon.explain.RowTracer.Stage;
import dev.tenon.expr.CompiledExpression.Role;
import dev.tenon.expr.Expr;
import dev.tenon.ledger.Explanation.Cell;
import dev.tenon.ledger.Explanation.Making;
import dev.tenon.ledger.Explanation.Part;
import dev.tenon.plan.Source;
import dev.tenon.step.lineage.ColumnDerivation;
import dev.tenon.step.lineage.ColumnDerivation.Reading;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a cell back to its sources. */
final class CellTracer {
  /** Past this many for one cell, only the values that won are followed further. */
  private static final int MOST_CELLS = 150;

  private final RowTracer rowTracer;
  private int cells;

  /** Where a value is from, and the last step that did more than carry it. */
  record Provenance(@Nullable String place, @Nullable Making making) {}

  /** A cell that a step read. */
  private record InputCell(Hop hop, Passage row, int column, Role role, boolean uncut) {

    String text() {
      return row.cells().get(column);
    }

    boolean counted() {
      return uncut || row.reason().isEmpty();
    }

    /** For where its tie has been explained already. */
    InputCell withoutTie() {
      Passage plain = new Passage(row.from(), row.to(), row.reason(), "", row.cells());
      return new InputCell(hop, plain, column, role, uncut);
    }

    @Nullable String note() {
      String note = row.tieAfter(counted() ? "" : row.reason());
      return note.isEmpty() ? null : note;
    }
  }

  CellTracer(RowTracer rowTracer) {
    this.rowTracer = rowTracer;
  }

  Provenance of(Stage stage, RowId row, int column, String value) {
    cells = 0;
    return trace(stage, row, column, value);
  }

  private Provenance trace(Stage stage, RowId row, int column, String value) {
    cells++;
    Optional<Source> source = stage.step().source();
    if (source.isPresent()) {
      return new Provenance(
          source.get().place(Long.parseLong(Objects.requireNonNull(row.parts().get(0))), column),
          null);
    }
    if (stage.hops().isEmpty()) {
      String rule =
          stage.side() ? "listed by the step" : "the result of its query, which cannot be followed";
      return new Provenance(null, new Making(stage.name(), rule, List.of(), false));
    }
    ColumnDerivation derivation = stage.derivation(column);
    List<InputCell> reads = new ArrayList<>();
    InputCell winner = null;
    boolean more = false;
    Set<String> absent = new LinkedHashSet<>();
    for (Reading reading : derivation.readings()) {
      Role role = reading.role();
      boolean applies =
          reading.onlyFor() == null
              || reading.onlyFor().toString().equals(row.parts().get(row.parts().size() - 1));
      for (Hop hop : stage.hops()) {
        int index = hop.indexOf(reading.column());
        if (role == null || !applies || index < 0) {
          continue;
        }
        List<Passage> rows = rowTracer.into(hop, row, reading.among());
        List<InputCell> own =
            rows.stream()
                .limit(RowTracer.MOST_ROWS)
                .map(each -> new InputCell(hop, each, index, role, reading.uncut()))
                .toList();
        more |= rows.size() > own.size();
        reads.addAll(own);
        if (own.stream().noneMatch(InputCell::counted)) {
          absent.add(hop.link().input().name());
        } else if (winner == null && role != Role.OPERAND && !value.isEmpty()) {
          winner = winner(own, rows.size() > own.size(), row, reading.among(), value);
        }
      }
    }
    if (winner != null && more) {
      reads.add(winner);
    }
    List<String> ties =
        reads.stream()
            .map(read -> read.row().tie())
            .filter(tie -> !tie.isEmpty())
            .distinct()
            .toList();
    if (ties.size() == 1 && stage.step().lineage().explainsTie(derivation)) {
      String rule = (derivation.rule() == null ? "" : derivation.rule() + "; ") + ties.get(0);
      return made(
          stage.name(), rule, reads.stream().map(InputCell::withoutTie).toList(), winner, more);
    }
    boolean isAlone = reads.stream().noneMatch(InputCell::counted) && !absent.isEmpty();
    Optional<String> leftOver =
        isAlone || stage.side() ? rowTracer.whyLeftOver(stage, row) : Optional.empty();
    if (leftOver.isPresent()) {
      return made(stage.name(), leftOver.get(), reads, winner, more);
    }
    if (derivation.rule() == null && reads.size() == 1 && reads.get(0).counted()) {
      return trace(reads.get(0));
    }
    if (!isAlone) {
      absent.clear();
    }
    return made(stage.name(), rule(stage, derivation.rule(), absent), reads, winner, more);
  }

  /** Takes the inputs that the cell would have read, if it read none. */
  private static String rule(Stage stage, @Nullable String own, Set<String> absent) {
    if (absent.isEmpty()) {
      return Objects.requireNonNullElse(own, "the row that was kept");
    }
    return stage.step().lineage().absenceRule().word(own, absent);
  }

  private @Nullable InputCell winner(
      List<InputCell> reads, boolean more, RowId row, Expr among, String value) {
    InputCell any = reads.get(0);
    boolean fromTheEnd = (any.role() == Role.LATEST) != any.hop().link().latestFirst();
    if (more) {
      return rowTracer
          .holding(
              any.hop(),
              row,
              any.uncut() ? among : among.and(any.hop().link().reason().isBlank()),
              any.hop().columns().get(any.column()).field(),
              value,
              fromTheEnd)
          .map(found -> new InputCell(any.hop(), found, any.column(), any.role(), any.uncut()))
          .orElse(null);
    }
    List<InputCell> holding =
        reads.stream().filter(read -> read.counted() && read.text().equals(value)).toList();
    return holding.isEmpty() ? null : holding.get(fromTheEnd ? holding.size() - 1 : 0);
  }

  private Provenance made(
      String step, String rule, List<InputCell> reads, @Nullable InputCell winner, boolean more) {
    Provenance won = winner == null ? new Provenance(null, null) : trace(winner);
    List<Cell> from = new ArrayList<>();
    Set<List<Object>> listed = new HashSet<>();
    for (InputCell read : reads) {
      String input = read.hop().link().input().name();
      boolean wins = winner != null && isSameCell(read, winner);
      if (listed.add(List.of(input, read.row().from(), read.column()))) {
        Provenance history =
            wins ? won : cells < MOST_CELLS ? trace(read) : new Provenance(null, null);
        Part part = wins ? Part.WON : part(read, winner);
        String column = read.hop().columns().get(read.column()).name();
        from.add(
            new Cell(
                part, input, column, read.text(), history.place(), read.note(), history.making()));
      }
    }
    return new Provenance(won.place(), new Making(step, rule, from, more));
  }

  private static boolean isSameCell(InputCell one, InputCell other) {
    return one.hop().link().input().name().equals(other.hop().link().input().name())
        && one.column() == other.column()
        && one.row().from().equals(other.row().from());
  }

  private static Part part(InputCell read, @Nullable InputCell winner) {
    if (read.text().isEmpty()) {
      return Part.BLANK;
    }
    if (read.role() == Role.OPERAND) {
      return read.counted() ? Part.USED : Part.LOST;
    }
    return winner != null && read.text().equals(winner.text()) ? Part.AGREED : Part.LOST;
  }

  private Provenance trace(InputCell read) {
    return trace(rowTracer.source(read.hop()), read.row().from(), read.column(), read.text());
  }
}
