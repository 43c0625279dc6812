package dev.tenon.incremental;

import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.store.DatasetName;
import dev.tenon.store.DatasetVersions;
import dev.tenon.store.PipelineState;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Keeps a reset from dropping the rows of other pipelines, which would not add them again. */
public record ResetGuard(StoreSession stored) {
  private static final String WAYS_ON =
      "reset them together with run FOLDER --reset; or run datasets clear %s, and then reset each";

  /** Whether this run drops the rows of a dataset that it adds to. */
  public boolean startsAfresh(String dataset) {
    RunRequest request = stored.request();
    if (!request.reset() || request.restarted().contains(dataset)) {
      return false;
    }
    List<String> others = others(dataset);
    if (others.isEmpty() || (request.skipsFresh() && others.stream().allMatch(this::isBeside))) {
      return true;
    } else if (holdsOnlyRowsOf(others, dataset)) {
      return false;
    }
    throw Problem.of(
            "--reset would drop the rows that " + Wording.list(others) + " wrote to " + dataset)
        .exception(WAYS_ON.formatted(Wording.shellWord(dataset)));
  }

  /** Within the commit's transaction, in case the reset of a folder does not get to them. */
  public void tellOthers(String dataset) {
    others(dataset).forEach(other -> state().markEmptied(other, dataset));
  }

  public void refuseIfEmptied() {
    String dataset = state().emptied().orElse(null);
    if (dataset != null && !stored.request().reset()) {
      throw Problem.of(
              "the reset of another pipeline dropped the rows that this one wrote to " + dataset)
          .exception(WAYS_ON.formatted(Wording.shellWord(dataset)));
    }
  }

  private List<String> others(String dataset) {
    return stored.latest(dataset).isEmpty()
        ? List.of()
        : state().othersWriting(DatasetName.PREFIX + dataset);
  }

  private boolean isBeside(String other) {
    return Objects.equals(Path.of(other).getParent(), Path.of(state().path()).getParent());
  }

  /** Whether only they have written to it since it was empty. */
  private boolean holdsOnlyRowsOf(List<String> others, String dataset) {
    return new DatasetVersions(stored.store().orElseThrow())
        .log(dataset).stream()
            .map(DatasetVersions.Version::about)
            .dropWhile(
                each ->
                    each.rows() > 0 && each.pipeline() != null && others.contains(each.pipeline()))
            .findFirst()
            .filter(version -> version.rows() == 0)
            .isPresent();
  }

  private PipelineState state() {
    return stored.state().orElseThrow();
  }
}
