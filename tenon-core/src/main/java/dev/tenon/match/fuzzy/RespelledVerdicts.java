package dev.tenon.match.fuzzy;

import dev.tenon.plan.ResultRow;
import dev.tenon.plan.RoutineCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Gives verdicts their rows' own spelling back before matching, since a spreadsheet that saves a
 * review respells its dates and numbers. The verdicts must come first among the rows.
 */
public record RespelledVerdicts(FuzzyRoutine pairs) implements RoutineCode {
  private static final int FIRST_CELL = 2;

  /** The list is 0 for all rows unless they are a join's, where each side has its own. */
  private record RowKey(long list, List<String> cells) {}

  @Override
  public void run(Iterator<ResultRow> group, Outlet outlet) {
    Spellings spellings = new Spellings();
    Stream<ResultRow> items =
        StreamSupport.stream(Spliterators.spliteratorUnknownSize(group, Spliterator.ORDERED), false)
            .filter(spellings::passes);
    pairs.run(
        Stream.concat(items, Stream.of(spellings).flatMap(Spellings::verdicts)).iterator(), outlet);
  }

  private final class Spellings {
    private final List<ResultRow> verdicts = new ArrayList<>();
    private final Map<RowKey, Set<List<String>>> found = new HashMap<>();

    /** Holds a verdict back, and notes the spelling of any other row that one may name. */
    boolean passes(ResultRow row) {
      if (row.number(0) < 0) {
        found.put(name(verdicts.size() % 2, row), new HashSet<>());
        verdicts.add(row);
        return false;
      }
      Set<List<String>> known = found.isEmpty() ? null : found.get(name(row.number(0), row));
      if (known != null) {
        known.add(cells(row));
      }
      return true;
    }

    Stream<ResultRow> verdicts() {
      List<ResultRow> restored = new ArrayList<>();
      for (ResultRow verdict : verdicts) {
        List<String> saved = cells(verdict);
        List<List<String>> known =
            found.getOrDefault(name(restored.size() % 2, verdict), Set.of()).stream()
                .filter(
                    own ->
                        IntStream.range(0, own.size())
                            .allMatch(
                                at -> SpreadsheetRespelling.mayGive(own.get(at), saved.get(at))))
                .toList();
        List<@Nullable String> cells = new ArrayList<>(verdict.cells());
        if (known.size() == 1) {
          cells.subList(FIRST_CELL, FIRST_CELL + pairs.cells()).clear();
          cells.addAll(FIRST_CELL, known.get(0));
        }
        restored.add(new ResultRow(cells));
      }
      return restored.stream();
    }

    private RowKey name(long list, ResultRow row) {
      return new RowKey(
          pairs.cardinality() == null ? 0 : list,
          cells(row).stream().map(SpreadsheetRespelling::canonical).toList());
    }

    private List<String> cells(ResultRow row) {
      return row.from(FIRST_CELL).subList(0, pairs.cells());
    }
  }
}
