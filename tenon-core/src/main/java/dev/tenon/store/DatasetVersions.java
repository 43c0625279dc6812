package dev.tenon.store;

import dev.tenon.ledger.DatasetVersion;
import dev.tenon.plan.Source;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The datasets of a store. Each is a numbered series of versions, and each version a {@link
 * StoredTable}.
 */
public record DatasetVersions(Store store) {
  private static final String ALL =
      "SELECT versions.*, runs.pipeline FROM versions LEFT JOIN runs ON runs.id = versions.run ";

  /** A version, and its rows. */
  public record Version(DatasetVersion about, StoredTable table) {

    String name() {
      return about.dataset() + "@" + about.number();
    }

    public Source open(Store store) {
      return table.open(store, DatasetName.PREFIX + name());
    }
  }

  /** The latest of each dataset, by name. */
  public List<Version> list() {
    return query(
        "WHERE (dataset, number) IN (SELECT dataset, max(number) FROM versions GROUP BY dataset) ORDER BY dataset");
  }

  /** The latest first. */
  public List<Version> log(String dataset) {
    find(new DatasetName(dataset, null));
    return query("WHERE dataset = ? ORDER BY number DESC", dataset);
  }

  public Optional<Version> latest(String dataset) {
    return query("WHERE dataset = ? ORDER BY number DESC LIMIT 1", dataset).stream().findFirst();
  }

  public Version find(DatasetName wanted) {
    Version latest = latest(wanted.name()).orElseThrow(() -> noDataset(wanted.name()));
    Long number = wanted.version();
    if (number == null) {
      return latest;
    }
    List<Version> found = query("WHERE dataset = ? AND number = ?", wanted.name(), number);
    if (found.isEmpty()) {
      long last = latest.about().number();
      boolean pruned = number > 0 && number < last;
      throw Problem.of(
              pruned ? wanted + " has been pruned" : wanted.name() + " has no version " + number)
          .exception(
              "its latest is "
                  + last
                  + "; see tenon datasets log "
                  + Wording.shellWord(wanted.name()));
    }
    return found.get(0);
  }

  private TenonException noDataset(String name) {
    List<String> names = list().stream().map(version -> version.about().dataset()).toList();
    return names.isEmpty()
        ? none(name, store.folder())
        : Problem.of("there is no dataset " + name)
            .exception(Suggestions.hint(name, names, "datasets"));
  }

  /** The error for a missing dataset when the store is empty or does not exist. */
  public static TenonException none(String name, Path store) {
    return Problem.of("there is no dataset " + name + ", nor any other in " + store)
        .exception("run the pipeline that writes it, or name its store with --store");
  }

  /** Makes the version after the base, which must be the latest; 0 stands for none. */
  public void add(String dataset, long base, String action, @Nullable Long run, StoredTable table) {
    // Locks rule this out, except on a file system that ignores them.
    if (latest(dataset).map(version -> version.about().number()).orElse(0L) != base) {
      throw Problem.of("another run changed " + dataset + " meanwhile").exception("run again");
    }
    store
        .catalog()
        .update(
            "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            dataset,
            base + 1,
            History.now(),
            action,
            run,
            CatalogJson.ofColumns(table.columns()),
            table.rows(),
            table.lastSegment());
  }

  private List<Version> query(String clauses, Object... values) {
    return store.catalog().query(ALL + clauses, DatasetVersions::version, values);
  }

  private static Version version(ResultSet row) throws SQLException {
    StoredTable table = StoredTable.of(row);
    return new Version(
        new DatasetVersion(
            row.getString("dataset"),
            row.getLong("number"),
            Instant.parse(row.getString("made")),
            row.getString("action"),
            table.rows(),
            table.columns(),
            StoreCatalog.numberOrNull(row, "run"),
            row.getString("pipeline")),
        table);
  }
}
