package dev.tenon.incremental;

import dev.tenon.compile.PipelineFile;
import dev.tenon.compile.WriteDependencies;
import dev.tenon.connector.Ability;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.Wording;
import dev.tenon.store.DatasetName;
import dev.tenon.store.DatasetVersions;
import dev.tenon.store.OutputFacts;
import dev.tenon.store.StoredTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Stops a run whose totals would count rows that a rollback or a clear took out of a dataset. A
 * step below a write gets the rows that the store keeps for the read, and not the dataset's.
 */
public record RollbackGuard(PipelineFile file, StoreSession stored) {

  /** Does nothing if the run starts again, or accepts the difference. */
  public void refuseStaleTotals() {
    if (stored.request().reset() || stored.request().fromNow()) {
      return;
    }
    forEachDataset(
        (dataset, totals) -> {
          if (hasLostRows(dataset)) {
            throw Problem.of(
                    dataset
                        + " was rolled back or cleared, but "
                        + Wording.list(totals)
                        + " would still count the rows that it dropped")
                .exception(
                    "correct or remove those rows in the input or its archive, and run with --reset;\nor, if they should still count, run once with --from-now");
          }
        });
  }

  /** Within the commit's transaction, once the new versions are made. */
  public void record() {
    forEachDataset(
        (dataset, totals) ->
            stored
                .latest(dataset)
                .ifPresent(
                    latest ->
                        facts()
                            .put(OutputFacts.Fact.VERSION, dataset, "" + latest.about().number())));
  }

  private void forEachDataset(BiConsumer<String, List<String>> action) {
    WriteDependencies dependencies = new WriteDependencies(file);
    file.writes()
        .forEach(
            (step, write) -> {
              if (write.has(Ability.IN_STORE) && dependencies.addsNewRows(step)) {
                List<String> totals =
                    dependencies.totalsOf(step).stream().map(each -> each.write().value()).toList();
                if (!totals.isEmpty()) {
                  new Problems()
                      .attempt(() -> DatasetName.of(write.write().value()).name())
                      .ifPresent(dataset -> action.accept(dataset, totals));
                }
              }
            });
  }

  /** A rollback does no harm if it goes to a version that has all of this pipeline's rows. */
  private boolean hasLostRows(String dataset) {
    long accounted = facts().get(OutputFacts.Fact.VERSION, dataset).map(Long::valueOf).orElse(0L);
    if (stored.latest(dataset).filter(last -> last.about().number() > accounted).isEmpty()) {
      return false;
    }
    List<DatasetVersions.Version> log =
        new ArrayList<>(new DatasetVersions(stored.store().orElseThrow()).log(dataset));
    Collections.reverse(log);
    String own = stored.state().orElseThrow().path();
    Set<StoredTable> complete = new HashSet<>();
    boolean written = accounted > 0;
    boolean lost = false;
    for (DatasetVersions.Version version : log) {
      if (version.about().number() <= accounted || own.equals(version.about().pipeline())) {
        complete.clear();
        written = true;
        lost = false;
      } else if (version.about().run() == null) {
        lost = written && !complete.contains(version.table());
      }
      if (!lost) {
        complete.add(version.table());
      }
    }
    return lost;
  }

  private OutputFacts facts() {
    return new OutputFacts(stored.state().orElseThrow());
  }
}
