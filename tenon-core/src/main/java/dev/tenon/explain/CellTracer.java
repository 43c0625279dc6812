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

  private final RowTracer trail;
  private int cells;

  /** Where a value is from, and the last step that did more than carry it. */
  record History(@Nullable String place, @Nullable Making making) {}

  /** A cell that a step read. */
  private record Read(Hop hop, Passage row, int column, Role role, boolean uncut) {

    String text() {
      return row.cells().get(column);
    }

    boolean counted() {
      return uncut || row.reason().isEmpty();
    }

    /** For where its bond has been told already. */
    Read unbonded() {
      Passage plain = new Passage(row.from(), row.to(), row.reason(), "", row.cells());
      return new Read(hop, plain, column, role, uncut);
    }

    @Nullable String note() {
      String note = row.bondAfter(counted() ? "" : row.reason());
      return note.isEmpty() ? null : note;
    }
  }

  CellTracer(RowTracer trail) {
    this.trail = trail;
  }

  History of(Stage stage, RowId row, int column, String value) {
    cells = 0;
    return trace(stage, row, column, value);
  }

  private History trace(Stage stage, RowId row, int column, String value) {
    cells++;
    Optional<Source> source = stage.step().source();
    if (source.isPresent()) {
      return new History(
          source.get().place(Long.parseLong(Objects.requireNonNull(row.parts().get(0))), column),
          null);
    }
    if (stage.hops().isEmpty()) {
      String rule =
          stage.side() ? "listed by the step" : "the result of its query, which cannot be followed";
      return new History(null, new Making(stage.name(), rule, List.of(), false));
    }
    ColumnDerivation derivation = stage.derivation(column);
    List<Read> reads = new ArrayList<>();
    Read winner = null;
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
        List<Passage> rows = trail.into(hop, row, reading.among());
        List<Read> own =
            rows.stream()
                .limit(RowTracer.MOST_ROWS)
                .map(each -> new Read(hop, each, index, role, reading.uncut()))
                .toList();
        more |= rows.size() > own.size();
        reads.addAll(own);
        if (own.stream().noneMatch(Read::counted)) {
          absent.add(hop.link().input().name());
        } else if (winner == null && role != Role.OPERAND && !value.isEmpty()) {
          winner = winner(own, rows.size() > own.size(), row, reading.among(), value);
        }
      }
    }
    if (winner != null && more) {
      reads.add(winner);
    }
    List<String> bonds =
        reads.stream()
            .map(read -> read.row().bond())
            .filter(bond -> !bond.isEmpty())
            .distinct()
            .toList();
    if (bonds.size() == 1 && stage.step().lineage().tellsBond(derivation)) {
      String rule = (derivation.rule() == null ? "" : derivation.rule() + "; ") + bonds.get(0);
      return made(stage.name(), rule, reads.stream().map(Read::unbonded).toList(), winner, more);
    }
    if (derivation.rule() == null && reads.size() == 1 && reads.get(0).counted()) {
      return trace(reads.get(0));
    }
    if (reads.stream().anyMatch(Read::counted)) {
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

  private @Nullable Read winner(
      List<Read> reads, boolean more, RowId row, Expr among, String value) {
    Read any = reads.get(0);
    boolean fromTheEnd = (any.role() == Role.LATEST) != any.hop().link().latestFirst();
    if (more) {
      return trail
          .holding(
              any.hop(),
              row,
              any.uncut() ? among : among.and(any.hop().link().reason().isBlank()),
              any.hop().columns().get(any.column()).field(),
              value,
              fromTheEnd)
          .map(found -> new Read(any.hop(), found, any.column(), any.role(), any.uncut()))
          .orElse(null);
    }
    List<Read> holding =
        reads.stream().filter(read -> read.counted() && read.text().equals(value)).toList();
    return holding.isEmpty() ? null : holding.get(fromTheEnd ? holding.size() - 1 : 0);
  }

  private History made(
      String step, String rule, List<Read> reads, @Nullable Read winner, boolean more) {
    History won = winner == null ? new History(null, null) : trace(winner);
    List<Cell> from = new ArrayList<>();
    Set<List<Object>> listed = new HashSet<>();
    for (Read read : reads) {
      String input = read.hop().link().input().name();
      boolean wins = winner != null && isSameCell(read, winner);
      if (listed.add(List.of(input, read.row().from(), read.column()))) {
        History history = wins ? won : cells < MOST_CELLS ? trace(read) : new History(null, null);
        Part part = wins ? Part.WON : part(read, winner);
        String column = read.hop().columns().get(read.column()).name();
        from.add(
            new Cell(
                part, input, column, read.text(), history.place(), read.note(), history.making()));
      }
    }
    return new History(won.place(), new Making(step, rule, from, more));
  }

  private static boolean isSameCell(Read one, Read other) {
    return one.hop().link().input().name().equals(other.hop().link().input().name())
        && one.column() == other.column()
        && one.row().from().equals(other.row().from());
  }

  private static Part part(Read read, @Nullable Read winner) {
    if (read.text().isEmpty()) {
      return Part.BLANK;
    }
    if (read.role() == Role.OPERAND) {
      return read.counted() ? Part.USED : Part.LOST;
    }
    return winner != null && read.text().equals(winner.text()) ? Part.AGREED : Part.LOST;
  }

  private History trace(Read read) {
    return trace(trail.source(read.hop()), read.row().from(), read.column(), read.text());
  }
}
