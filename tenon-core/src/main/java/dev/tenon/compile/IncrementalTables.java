package dev.tenon.compile;

import dev.tenon.compile.PipelineFile.Definition;
import dev.tenon.step.InputUse;
import dev.tenon.step.Step;
import dev.tenon.yaml.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Says which tables can be worked out from the new rows of incremental sources alone: those that
 * the rows reach only through inputs that are {@link InputUse.Role#ROW_BY_ROW}. {@link
 * dev.tenon.step.RowScope} has an example.
 */
final class IncrementalTables {
  private final PipelineFile file;
  private final Predicate<Text> grows;
  private final Map<String, Boolean> known = new HashMap<>();

  /** The test says whether an incremental source feeds a table, by any way. */
  IncrementalTables(PipelineFile file, Predicate<Text> grows) {
    this.file = file;
    this.grows = grows;
  }

  boolean hasNewRows(Text table) {
    // The first answer ends a cycle, which lowering reports.
    if (known.putIfAbsent(table.value(), false) == null) {
      known.put(table.value(), workOut(table));
    }
    return known.getOrDefault(table.value(), false);
  }

  private boolean workOut(Text table) {
    if (file.stepOf(table.value()).filter(step -> step.is(Step::isIncremental)).isPresent()) {
      return true;
    }
    List<Text> inputs = rowByRow(table);
    return inputs.stream().anyMatch(this::hasNewRows)
        && inputs.stream().allMatch(input -> hasNewRows(input) || !grows.test(input));
  }

  /** The incremental reads whose new rows pass into the table. */
  Stream<Text> readsOf(Text table) {
    if (!hasNewRows(table)) {
      return Stream.empty();
    }
    List<Text> inputs = rowByRow(table);
    return inputs.isEmpty() ? Stream.of(table) : inputs.stream().distinct().flatMap(this::readsOf);
  }

  /** The table nearest to this one that needs earlier rows. */
  Text obstacle(Text table) {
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
    List<Text> rows = definition.inputs(use -> use.role() == InputUse.Role.ROW_BY_ROW);
    // Beside a reference, a side table may list that one's rows, which any new row can change.
    String side = table.value().substring(definition.name().value().length());
    boolean followsRows =
        side.isEmpty()
            || definition.inputs(InputUse::isReference).isEmpty()
            || rows.stream().anyMatch(input -> side.equals(".unmatched." + input.value()));
    List<Text> ahead = definition.inputs(use -> use.role() == InputUse.Role.LOOK_AHEAD_REFERENCE);
    return followsRows
            && ahead.stream()
                .noneMatch(
                    reference -> rows.stream().anyMatch(this::hasNewRows) && grows.test(reference))
        ? rows
        : List.of();
  }
}
