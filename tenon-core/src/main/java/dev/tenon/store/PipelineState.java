package dev.tenon.store;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the store remembers of one pipeline. */
public final class PipelineState {

  private static final String EMPTIED = "(emptied)";

  private record Known(long id, String path, Map<String, String> inputs) {}

  private record Step(long id, String name, StepState state) {}

  private final StoreCatalog catalog;
  private final Store store;
  private final String path;
  private final String likeness;
  private final Map<String, Step> steps = new LinkedHashMap<>();
  private @Nullable Known known;

  /**
   * Finds the state. A pipeline that has none takes over that of one that has gone from its folder,
   * if they read and write the same, so that renaming the file does not read everything again.
   *
   * @param likeness a hash of its locations
   */
  public PipelineState(Store store, Path file, String likeness) {
    this.store = store;
    catalog = store.catalog();
    path = store.nameOf(file);
    this.likeness = likeness;
    known =
        Stream.concat(
                pipelines("path", path).stream(),
                pipelines("likeness", likeness).stream()
                    .filter(other -> hasGone(store.fileNamed(other.path()).normalize(), file)))
            .findFirst()
            .orElse(null);
    if (known != null) {
      catalog
          .query("SELECT * FROM steps WHERE pipeline = ?", PipelineState::step, known.id())
          .forEach(step -> steps.put(step.name(), step));
    }
  }

  private static boolean hasGone(Path other, Path file) {
    return isGone(other) && Objects.equals(other.getParent(), file.getParent());
  }

  private static boolean isGone(Path pipeline) {
    return pipeline.toString().matches("(?is).*\\.ya?ml") && !Files.exists(pipeline);
  }

  /** By their hashes, the files read by pipelines that have gone, or by this one's former steps. */
  public Map<String, String> readByGone(Set<String> stepsInUse) {
    Map<String, String> readers = new HashMap<>();
    for (List<String> read :
        catalog.query(
            "SELECT p.path, s.name, f.hash FROM read_files f JOIN steps s ON s.id = f.step JOIN pipelines p ON p.id = s.pipeline",
            row -> List.of(row.getString(1), row.getString(2), row.getString(3)))) {
      boolean own = known != null && known.path().equals(read.get(0));
      if (own
          ? steps.containsKey(read.get(1)) && !stepsInUse.contains(read.get(1))
          : isGone(store.fileNamed(read.get(0)))) {
        readers.put(read.get(2), "the step " + read.get(1) + " of " + read.get(0));
      }
    }
    return readers;
  }

  private List<Known> pipelines(String column, String value) {
    return catalog.query(
        "SELECT * FROM pipelines WHERE " + column + " = ?",
        row ->
            new Known(
                row.getLong("id"), row.getString("path"), CatalogJson.map(row.getString("inputs"))),
        value);
  }

  private static Step step(ResultSet row) throws SQLException {
    String role = row.getString("role");
    return new Step(
        row.getLong("id"),
        row.getString("name"),
        new StepState(
            Stream.of(StepState.Role.values())
                .filter(each -> each.word.equals(role))
                .findFirst()
                .orElseThrow(),
            row.getString("subject"),
            row.getString("options"),
            row.getString("cursor"),
            row.getLong("rows_read"),
            row.getBoolean("kept"),
            StoredTable.of(row)));
  }

  public String path() {
    return path;
  }

  /** What its last successful run saw. */
  public Map<String, String> inputs() {
    return known == null ? Map.of() : known.inputs();
  }

  /** The locations that its last successful run wrote, by step. */
  public Map<String, String> outputs() {
    return known == null ? Map.of() : new History(store).lastOutputs(known.path());
  }

  /** The paths of the other pipelines, not gone, whose last successful run wrote the location. */
  public List<String> othersWriting(String location) {
    return catalog
        .query("SELECT path FROM pipelines ORDER BY path", row -> row.getString(1))
        .stream()
        .filter(other -> !other.equals(path) && !isGone(store.fileNamed(other)))
        .filter(other -> new History(store).lastOutputs(other).containsValue(location))
        .toList();
  }

  /** Tells another pipeline that a dataset has lost its rows, until its next successful run. */
  public void markEmptied(String other, String dataset) {
    for (Known each : pipelines("path", other)) {
      catalog.update(
          "UPDATE pipelines SET inputs = ? WHERE id = ?",
          CatalogJson.ofMap(Map.of(EMPTIED, dataset)),
          each.id());
    }
  }

  /** The dataset from which another pipeline's reset has dropped this one's rows. */
  public Optional<String> emptied() {
    return Optional.ofNullable(inputs().get(EMPTIED));
  }

  /** By the steps' names. */
  public Map<String, StepState> steps() {
    Map<String, StepState> states = new LinkedHashMap<>();
    steps.forEach((name, step) -> states.put(name, step.state()));
    return states;
  }

  /**
   * Gives a step that has no state that of one with its subject, and whose name is no longer in
   * use.
   */
  public void followRenaming(
      String name, StepState.Role role, String subject, Set<String> namesInUse) {
    if (!steps.containsKey(name)) {
      steps.values().stream()
          .filter(step -> step.state().role() == role && step.state().subject().equals(subject))
          .filter(step -> !namesInUse.contains(step.name()))
          .findFirst()
          .ifPresent(
              step -> {
                steps.remove(step.name());
                steps.put(name, new Step(step.id(), name, step.state()));
              });
    }
  }

  public List<ConsumedFile> files(String step) {
    return catalog.query(
        "SELECT * FROM read_files WHERE step = ?",
        row ->
            new ConsumedFile(
                row.getString("path"),
                row.getString("stamp"),
                row.getString("hash"),
                row.getString("archive_as")),
        idOf(step));
  }

  /** Comes before any step is saved. */
  public void save(Map<String, String> inputs) {
    long id =
        catalog.number(
            "INSERT OR REPLACE INTO pipelines VALUES (?, ?, ?, ?) RETURNING id",
            known == null ? null : known.id(),
            path,
            likeness,
            CatalogJson.ofMap(inputs));
    known = new Known(id, path, inputs);
  }

  public void save(String step, StepState state) {
    StoredTable table = state.table();
    long id =
        catalog.number(
            "INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            idOf(step),
            Objects.requireNonNull(known).id(),
            step,
            state.role().word,
            state.subject(),
            state.options(),
            state.cursor(),
            state.rowsRead(),
            state.kept(),
            CatalogJson.ofColumns(table.columns()),
            table.rows(),
            table.lastSegment());
    steps.put(step, new Step(id, step, state));
  }

  public void save(String step, ConsumedFile file) {
    catalog.update(
        "INSERT OR REPLACE INTO read_files VALUES (?, ?, ?, ?, ?)",
        idOf(step),
        file.path(),
        file.stamp(),
        file.hash(),
        file.archiveAs());
  }

  public void forget(String step, ConsumedFile file) {
    catalog.update("DELETE FROM read_files WHERE step = ? AND path = ?", idOf(step), file.path());
  }

  public void forget(String step) {
    catalog.update("DELETE FROM read_files WHERE step = ?", idOf(step));
    catalog.update("DELETE FROM steps WHERE id = ?", idOf(step));
    steps.remove(step);
  }

  private @Nullable Long idOf(String name) {
    Step step = steps.get(name);
    return step == null ? null : step.id();
  }
}
