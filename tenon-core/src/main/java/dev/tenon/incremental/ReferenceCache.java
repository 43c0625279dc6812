package dev.tenon.incremental;

import dev.tenon.connector.file.FileSources;
import dev.tenon.engine.ResourceCache;
import dev.tenon.engine.Workspace;
import dev.tenon.engine.batch.QueryBatch;
import dev.tenon.format.csv.EngineOutputFile;
import dev.tenon.format.table.KeyIndexedSource;
import dev.tenon.option.ReadOptions;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Select;
import dev.tenon.plan.Source;
import dev.tenon.plan.StoredPart;
import dev.tenon.plan.Table;
import dev.tenon.plan.WantedKeys;
import dev.tenon.store.Fingerprints;
import dev.tenon.value.Column;
import dev.tenon.value.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Spares a stream's increments the cost of references that have not changed. A file is typed once;
 * and of a file or a stored table, the engine is given only the rows that the new keys might match.
 */
public final class ReferenceCache {
  /** Below this, the engine takes the whole table in no time. */
  private static final long WORTH_AN_INDEX = 10_000;

  private final ResourceCache resources;
  private final Path folder;
  private final Supplier<Workspace> workspaces;
  private final Workspace workspace;

  /** A reference with a scratch folder of its own, which outlasts the run. */
  private static final class Held implements ResourceCache.Item {
    private final Workspace own;
    private final FileSources opener;
    private final Map<List<Integer>, Optional<KeyIndexedSource>> indexes = new HashMap<>();
    private @Nullable Source source;

    Held(Path folder, Workspace own) {
      this.own = own;
      opener = new FileSources(folder, own);
    }

    @Override
    public void close() {
      own.close();
    }
  }

  public ReferenceCache(
      ResourceCache resources, Path folder, Supplier<Workspace> workspaces, Workspace workspace) {
    this.resources = resources;
    this.folder = folder;
    this.workspaces = workspaces;
    this.workspace = workspace;
  }

  private Held newHeld() {
    return new Held(folder, workspaces.get());
  }

  Source ofFiles(String step, ReadOptions options, Optional<WantedKeys> keys) {
    List<String> stamps =
        new FileSources(folder, workspace)
            .list(options.location()).stream()
                .map(file -> file + Fingerprints.stamp(file))
                .toList();
    Held held = resources.get("read " + step, List.of(options, stamps), Held.class, this::newHeld);
    if (held.source == null) {
      held.source = held.opener.open(options);
    }
    Source all = held.source;

    return narrowed(
        held, all, keys, all.parts().stream().map(CleanCsv::path).toList(), 1, all::parts);
  }

  Source ofStored(String step, Source all, Optional<WantedKeys> keys) {
    List<StoredPart> parts = all.stored();
    Held held = resources.get("read " + step, parts, Held.class, this::newHeld);
    // Parquet is compressed.
    return narrowed(
        held,
        all,
        keys,
        parts.stream().map(StoredPart::path).toList(),
        4,
        () -> List.of(export(all, held)));
  }

  private Source narrowed(
      Held held,
      Source all,
      Optional<WantedKeys> wanted,
      List<Path> paths,
      int swelling,
      Supplier<List<CleanCsv>> parts) {
    if (wanted.isEmpty() || all.rows() < WORTH_AN_INDEX) {
      return all;
    }
    Names names = new Names(all.columns().stream().map(Column::name).toList());
    List<Integer> columns = new ArrayList<>();
    for (WantedKeys.Part key : wanted.get().parts()) {
      List<Integer> found = names.find(key.column());
      if (found.size() != 1
          || !KeyIndexedSource.canHash(all.columns().get(found.get(0)))
          || !KeyIndexedSource.canHash(key.source().columns().get(key.sourceColumn()))) {
        return all;
      }
      columns.add(found.get(0));
    }
    long bytes = swelling * paths.stream().mapToLong(path -> path.toFile().length()).sum();
    long memory =
        Math.min(
            Runtime.getRuntime().maxMemory(),
            Objects.requireNonNullElse(workspace.memoryLimit(), Long.MAX_VALUE));
    return held.indexes
        .computeIfAbsent(
            columns,
            unused ->
                KeyIndexedSource.fits(all.rows(), bytes, memory)
                    ? Optional.of(new KeyIndexedSource(parts.get(), columns))
                    : Optional.empty())
        .map(index -> index.matching(all, wanted.get(), workspace))
        .orElse(all);
  }

  private static CleanCsv export(Source stored, Held held) {
    Path file = held.own.newFile("csv");
    Select select = Table.scan("the reference", stored).select();
    try (QueryBatch queries = new QueryBatch(held.own)) {
      queries.expect(select, file);
      return EngineOutputFile.describe(file, stored.columns().size(), queries.write(select, file));
    }
  }
}
