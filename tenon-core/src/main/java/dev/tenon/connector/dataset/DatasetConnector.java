package dev.tenon.connector.dataset;

import dev.tenon.connector.Connector;
import dev.tenon.engine.Sink;
import dev.tenon.option.ReadOptions;
import dev.tenon.option.WriteOptions;
import dev.tenon.plan.Source;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.store.DatasetName;
import dev.tenon.store.DatasetVersions;
import dev.tenon.store.StagedTable;
import dev.tenon.store.Store;
import dev.tenon.value.Column;
import dev.tenon.yaml.Option;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The datasets of one pass over a pipeline. Their new versions are moved into the store unseen, and
 * then recorded within its transaction.
 */
public final class DatasetConnector implements Connector {
  private final Context context;
  private final Map<DatasetName, DatasetVersions.Version> read = new HashMap<>();
  private final Map<String, NewVersion> written = new LinkedHashMap<>();

  DatasetConnector(Context context) {
    this.context = context;
  }

  @Override
  public Reading open(ReadOptions options, @Nullable String cursor) {
    return new Reading(version(options).open(store()), null);
  }

  @Override
  public Optional<String> fingerprint(ReadOptions options) {
    return Optional.of("@" + version(options).about().number());
  }

  /** The same version however often it is asked. */
  private DatasetVersions.Version version(ReadOptions options) {
    return read.computeIfAbsent(
        DatasetName.of(options.location()),
        name ->
            new DatasetVersions(
                    context
                        .store()
                        .store()
                        .orElseThrow(
                            () -> DatasetVersions.none(name.name(), context.store().storeFolder())))
                .find(name));
  }

  @Override
  public boolean exists(String location) {
    return latest(DatasetName.of(location).name()).isPresent();
  }

  @Override
  public @Nullable Source existingRows(
      WriteOptions options, List<Column> incoming, List<String> textColumns) {
    return latest(DatasetName.of(options.location()).toChange())
        .filter(version -> version.table().rows() > 0)
        .map(version -> version.open(store()))
        .orElse(null);
  }

  @Override
  public Sink declare(WriteOptions options, List<Column> columns) {
    return declare(options, columns, false);
  }

  private Sink declare(WriteOptions options, List<Column> columns, boolean append) {
    String dataset = DatasetName.of(options.location()).toChange();
    NewVersion version = new NewVersion(dataset, options.mode(), columns, append);
    if (written.putIfAbsent(dataset, version) != null) {
      throw Problem.of(dataset + " would be written twice")
          .exception("combine the tables with union");
    }
    return version;
  }

  @Override
  public Optional<Sink> declareAppend(WriteOptions options, List<Column> columns) {
    return Optional.of(declare(options, columns, true));
  }

  /** The names of the datasets that are written. */
  public Set<String> written() {
    return written.keySet();
  }

  /** Moves the new rows into the store, unseen as yet. */
  public void moveIn() {
    written.values().forEach(version -> version.rows().moveIn());
  }

  /** Makes the new versions, within the store's transaction. */
  public void record(long run) {
    written.forEach(
        (name, version) -> {
          if (version.rows().changes()) {
            new DatasetVersions(store())
                .add(
                    name,
                    version.base,
                    Option.word(version.mode),
                    run,
                    version.rows().record(List.of()));
          }
        });
  }

  private Optional<DatasetVersions.Version> latest(String dataset) {
    return context.store().store().flatMap(store -> new DatasetVersions(store).latest(dataset));
  }

  private Store store() {
    return context.store().store().orElseThrow();
  }

  /** Staged only once its rows are wanted, since a pass that only validates makes no store. */
  private final class NewVersion implements Sink {
    private final String dataset;
    private final WriteOptions.Mode mode;
    private final List<Column> columns;
    private final boolean append;
    private @Nullable StagedTable rows;
    private long base;

    NewVersion(String dataset, WriteOptions.Mode mode, List<Column> columns, boolean append) {
      this.dataset = dataset;
      this.mode = mode;
      this.columns = columns;
      this.append = append;
    }

    StagedTable rows() {
      if (rows == null) {
        DatasetVersions.Version latest = latest(dataset).orElse(null);
        base = latest == null ? 0 : latest.about().number();
        rows =
            new StagedTable(
                store(),
                context.workspace(),
                columns,
                latest == null ? null : latest.table(),
                append);
      }
      return rows;
    }

    @Override
    public Path rowsFile() {
      return rows().rowsFile();
    }

    @Override
    public List<String> finish(long count) {
      rows().finish(count);
      String total =
          mode == WriteOptions.Mode.REPLACE
              ? ""
              : ", of " + Wording.count(rows().totalRows(), "row");
      return List.of(
          rows().changes() ? "version " + (base + 1) + total : "no change from version " + base);
    }
  }
}
