package dev.tenon.store;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The files that a pipeline's reads have moved to an archive, so that a reset can read them again.
 */
public record ArchivedFiles(PipelineState state) {

  /** Whether the step read under format 1, which kept no record, and has not been reset since. */
  public boolean isIncomplete(String step) {
    String query = "SELECT count(*) FROM archived_files WHERE step = ? AND place = ''";
    return state.catalog().number(query, state.idOf(step)) > 0;
  }

  /** In the order in which they were read. Each has the path that it came by, and where it went. */
  public List<ConsumedFile> of(String step) {
    return state
        .catalog()
        .query(
            "SELECT path, hash, place FROM archived_files WHERE step = ? AND place <> '' ORDER BY rowid",
            row -> new ConsumedFile(row.getString(1), "", row.getString(2), row.getString(3)),
            state.idOf(step));
  }

  /** The inputs of the pipeline's successful runs that the history still has, the oldest first. */
  public List<Map<String, String>> inputsOfRuns() {
    return state
        .catalog()
        .query(
            "SELECT inputs FROM runs WHERE pipeline = ? AND report IS NOT NULL ORDER BY id",
            row -> CatalogJson.map(row.getString(1)),
            state.path());
  }

  /** The hashes of the files that the store's other pipelines have archived, unless gone. */
  public Set<String> hashesOfOthers() {
    return state
        .catalog()
        .query(
            "SELECT p.path, f.hash FROM archived_files f JOIN steps s ON s.id = f.step JOIN pipelines p ON p.id = s.pipeline WHERE p.id IS NOT ? AND f.place <> ''",
            row -> Map.entry(row.getString(1), row.getString(2)),
            state.id())
        .stream()
        .filter(file -> !state.isGone(file.getKey()))
        .map(Map.Entry::getValue)
        .collect(Collectors.toSet());
  }

  /** Call it inside the store's transaction. */
  public void add(String step, ConsumedFile file) {
    state
        .catalog()
        .update(
            "INSERT INTO archived_files VALUES (?, ?, ?, ?)",
            state.idOf(step),
            file.path(),
            file.hash(),
            file.archiveAs());
  }

  void forget(String step) {

    state.catalog().update("DELETE FROM archived_files WHERE step = ?", state.idOf(step));
  }
}
