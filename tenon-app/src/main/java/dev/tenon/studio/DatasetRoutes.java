package dev.tenon.studio;

import dev.tenon.ledger.PastRun;
import dev.tenon.problem.Wording;
import dev.tenon.run.Datasets;
import dev.tenon.value.Column;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The datasets and the history of the folder's store. */
record DatasetRoutes(StoreLocator stores) {
  private static final int MOST_CHANGES = 1000;

  private record DatasetEntry(String name, long version, long rows, String time) {}

  private record Version(long version, long rows, String time, String origin) {}

  private record Change(String name, long version) {}

  private record Comparison(String name, long from, long to, List<String> keys) {}

  private record Diff(
      long added, long removed, long changed, List<String> columns, List<List<String>> rows) {}

  void addTo(Api api) {
    api.get("dataset", request -> log(Objects.requireNonNullElse(request.queryParam("name"), "")));
    api.post(
        "dataset/rollback",
        Change.class,
        change -> log(stores.datasets().rollBack(change.name(), change.version()).dataset()));
    api.post("dataset/clear", Change.class, this::clear);
    api.post("dataset/diff", Comparison.class, this::diff);
  }

  /** The user was told which version they can go back to, so it must still be the latest. */
  private Object clear(Change seen) {
    if (stores.datasets().log(seen.name()).get(0).number() != seen.version()) {
      throw new HttpError(
          409, Wording.printable(seen.name()) + " has a newer version, so it was not cleared");
    }
    return log(stores.datasets().clear(seen.name()).dataset());
  }

  List<?> list() {
    return stores.datasets().list().stream()
        .map(
            each ->
                new DatasetEntry(
                    each.dataset(), each.number(), each.rows(), each.made().toString()))
        .toList();
  }

  /** The past runs that used the store. */
  List<RunHistory.Run> runs(StudioFolder folder) {
    Datasets datasets = stores.datasets();
    return datasets.runs(RunHistory.RECENT).stream()
        .map(
            run ->
                new RunHistory.Run(
                    folder.nameOf(datasets.store().resolveSibling(run.pipeline())),
                    run.started().toString(),
                    run.finished().toString(),
                    run.error() == null,
                    summary(run).lines().findFirst().orElse("")))
        .toList();
  }

  private static String summary(PastRun run) {
    List<String> inputs =
        run.inputs().keySet().stream().filter(input -> !input.equals(PastRun.TEXT)).toList();
    return Objects.requireNonNullElse(
        run.error(), "run " + run.number() + " read " + Wording.list(inputs));
  }

  private Object log(String name) {
    List<Version> versions =
        stores.datasets().log(name).stream()
            .map(
                each ->
                    new Version(
                        each.number(),
                        each.rows(),
                        each.made().toString(),
                        each.action() + (each.pipeline() == null ? "" : " by " + each.pipeline())))
            .toList();
    return Map.of("name", name, "versions", versions);
  }

  private Diff diff(Comparison of) {
    String before = of.name() + "@" + of.from();
    String after = of.name() + "@" + of.to();
    try (Datasets.Diff diff =
        stores.datasets().diff(before, after, of.keys(), (long) MOST_CHANGES)) {
      return new Diff(
          diff.added(),
          diff.removed(),
          diff.changed(),
          diff.cells().columns().stream().map(Column::name).toList(),
          diff.cells().head(MOST_CHANGES));
    }
  }
}
