package dev.tenon.incremental;

import dev.tenon.compile.PipelineFile;
import dev.tenon.connector.Ability;
import dev.tenon.connector.file.FileSources;
import dev.tenon.format.typing.KnownSpellings;
import dev.tenon.option.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.step.io.Read;
import dev.tenon.store.Inbox;
import dev.tenon.store.StepState;
import dev.tenon.value.Column;
import dev.tenon.value.Kind;
import dev.tenon.value.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Names the new files that give a column another type than earlier runs found. A step that then
 * stops knows only the column, which may come from any of an inbox's files.
 */
public record MisfitFiles(
    PipelineFile file, StepInputs inputs, StoreSession stored, FileSources files) {

  /** The same failure, with any such files named in the hint of its first problem. */
  public TenonException addTo(TenonException failure) {
    List<String> lines = new ArrayList<>();
    for (Map.Entry<String, Read> step : file.reads().entrySet()) {
      Read read = step.getValue();
      if (read.isIncremental() && read.has(Ability.LOCAL_FILES)) {
        new Problems().attempt(() -> describe(step.getKey(), read)).ifPresent(lines::addAll);
      }
    }
    if (lines.isEmpty() || failure.problems().isEmpty()) {
      return failure;
    }
    List<Problem> problems = new ArrayList<>(failure.problems());
    Optional.ofNullable(problems.get(0).hint()).ifPresent(lines::add);
    problems.set(0, problems.get(0).withHint(String.join("\n", lines)));
    return new TenonException(problems);
  }

  private List<String> describe(String step, Read read) {
    StepState known = stored.state().map(state -> state.steps().get(step)).orElse(null);
    if (known == null || known.role() != StepState.Role.INCREMENTAL) {
      return List.of();
    }
    Source fresh = inputs.read(step).fresh();
    Inbox inbox = Objects.requireNonNull(inputs.increment(step).inbox());
    ReadOptions options = read.options();
    List<String> lines = new ArrayList<>();
    for (Column before : known.table().columns()) {
      Kind now = otherKind(before, fresh).orElse(null);
      List<String> names =
          inbox.newFiles().stream()
              .filter(
                  path ->
                      now != null
                          && otherKind(
                                  before, files.open(options, Set.of(path), new KnownSpellings("")))
                              .isPresent())
              .map(inbox::name)
              .toList();
      if (now != null && !names.isEmpty()) {
        lines.add(
            "%s has the type %s in %s, but had the type %s before: correct it there, or take the file out"
                .formatted(
                    Wording.printable(before.name()),
                    now.label(),
                    Wording.list(names),
                    before.type().kind().label()));
      }
    }
    return lines;
  }

  private static Optional<Kind> otherKind(Column before, Source rows) {
    Kind was = before.type().kind();
    return rows.columns().stream()
        .filter(column -> Names.fold(column.name()).equals(Names.fold(before.name())))
        .map(column -> column.type().kind())
        .filter(kind -> was != Kind.EMPTY && kind != Kind.EMPTY && !kind.agreesWith(was))
        .findFirst();
  }
}
