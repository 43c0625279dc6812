package dev.tenon.compile;

import dev.tenon.compile.PipelineFile.Definition;
import dev.tenon.step.Step;
import dev.tenon.step.io.Read;
import dev.tenon.step.io.Write;
import dev.tenon.step.join.Join;
import dev.tenon.step.lookup.Lookup;
import dev.tenon.step.reshape.Convert;
import dev.tenon.step.reshape.Filter;
import dev.tenon.step.reshape.Union;
import dev.tenon.step.reshape.Unpivot;
import dev.tenon.yaml.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Says which tables can be worked out from the new rows of incremental sources alone: those that
 * the rows reach through steps that treat each row by itself.
 */
public final class IncrementalTables {
  private final PipelineFile file;
  private final Predicate<Text> grows;
  private final Map<String, Boolean> known = new HashMap<>();

  /** The test says whether an incremental source feeds a table, by any way. */
  IncrementalTables(PipelineFile file, Predicate<Text> grows) {
    this.file = file;
    this.grows = grows;
  }

  public boolean hasNewRows(Text table) {
    // The first answer ends a cycle, which lowering reports.
    if (known.putIfAbsent(table.value(), false) == null) {
      known.put(table.value(), workOut(table));
    }
    return known.getOrDefault(table.value(), false);
  }

  private boolean workOut(Text table) {
    Step step = file.stepOf(table.value()).map(Definition::step).orElse(null);
    if (step instanceof Read read) {
      return read.isIncremental();
    }
    List<Text> inputs = rowByRow(table);
    return inputs.stream().anyMatch(this::hasNewRows)
        && inputs.stream().allMatch(input -> hasNewRows(input) || !grows.test(input));
  }

  /** The incremental reads whose new rows pass into the table. */
  public Stream<Text> readsOf(Text table) {
    if (!hasNewRows(table)) {
      return Stream.empty();
    }
    List<Text> inputs = rowByRow(table);
    return inputs.isEmpty() ? Stream.of(table) : inputs.stream().distinct().flatMap(this::readsOf);
  }

  /** The table nearest to this one that needs earlier rows. */
  public Text obstacle(Text table) {
    return rowByRow(table).stream()
        .filter(input -> !hasNewRows(input) && grows.test(input))
        .findFirst()
        .map(this::obstacle)
        .orElse(table);
  }

  /** The inputs whose rows pass into the table each by itself. */
  private List<Text> rowByRow(Text table) {
    Definition definition = file.stepOf(table.value()).orElse(null);
    if (definition == null) {
      return List.of();
    }
    Step step = definition.step();
    String side = table.value().substring(definition.name().value().length());
    if (step instanceof Union union) {
      return union.union();
    } else if (step instanceof Convert convert) {
      return convert.goesDownRows() ? List.of() : definition.input(convert.from());
    } else if (step instanceof Filter filter) {
      return definition.input(filter.from());
    } else if (step instanceof Unpivot unpivot) {
      return definition.input(unpivot.from());
    } else if (step instanceof Write write) {
      return definition.input(write.from());
    } else if (step instanceof Lookup lookup
        && (side.isEmpty() || side.startsWith(".unmatched."))) {
      List<Text> rows = definition.input(lookup.from());
      boolean mayChange =
          lookup.outrunsItsWait()
              && rows.stream().anyMatch(this::hasNewRows)
              && grows.test(lookup.lookup());
      return mayChange ? List.of() : rows;
    } else if (step instanceof Join join
        && join.fuzzy() == null
        && join.pair() != Join.Pair.ONCE
        && join.how() != Join.How.RIGHT
        && join.how() != Join.How.OUTER) {
      Text left = join.join().get(0);
      return side.isEmpty() || side.equals(".unmatched." + left.value())
          ? List.of(left)
          : List.of();
    }
    return List.of();
  }
}
